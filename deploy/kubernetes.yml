# like-service beside servers that you already have. An API server has accepted it in a dry run, but no cluster has run it.
# Build the image from deploy/Dockerfile, and create the Secret like-service with these keys: SPRING_DATASOURCE_PASSWORD,
# SPRING_DATA_REDIS_PASSWORD, SPRING_RABBITMQ_PASSWORD, LIKES_AUTH_ADMINTOKEN, LIKES_AUTH_JWT_SECRET,
# LIKES_AUTH_CLIENTS_SHOP_TOKEN and LIKES_AUTH_CLIENTS_PROMETHEUS_TOKEN.
apiVersion: v1
kind: ConfigMap
metadata: { name: like-service }
data:
  application.yml: |
    management.server.port: 8081
    spring:
      datasource: { url: "jdbc:mysql://mysql/likes", username: likes }
      data.redis.host: redis
      rabbitmq: { host: rabbitmq, username: likes }
    likes:
      types.article.access: public
      auth.clients:
        shop.types: article
        prometheus.may: monitor
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: like-service }
spec:
  replicas: 2
  selector: { matchLabels: { app: like-service } }
  strategy: { rollingUpdate: { maxUnavailable: 0 } }
  template:
    metadata: { labels: { app: like-service } }
    spec:
      # The pause before the stop, the open requests and the last flush.
      terminationGracePeriodSeconds: 70
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: { runAsNonRoot: true, runAsUser: 10001, seccompProfile: { type: RuntimeDefault } }
      containers:
        - name: like-service
          image: example.com/like-service:your-tag
          envFrom: [{ secretRef: { name: like-service } }]
          env: [{ name: SPRING_CONFIG_ADDITIONALLOCATION, value: /config/ }]
          ports:
            - { name: http, containerPort: 8080 }
            - { name: management, containerPort: 8081 }
          startupProbe: { httpGet: { path: /actuator/health/liveness, port: management }, periodSeconds: 2, failureThreshold: 90 }
          livenessProbe: { httpGet: { path: /actuator/health/liveness, port: management }, timeoutSeconds: 3 }
          readinessProbe: { httpGet: { path: /actuator/health/readiness, port: management }, periodSeconds: 5, timeoutSeconds: 3 }
          # The Service must have stopped sending requests before the instance stops taking them.
          lifecycle: { preStop: { exec: { command: [sleep, "5"] } } }
          # The image gives the heap 512 MB.
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            limits: { cpu: "2", memory: 1Gi }
          securityContext: { readOnlyRootFilesystem: true, allowPrivilegeEscalation: false, capabilities: { drop: [ALL] } }
          volumeMounts:
            - { name: config, mountPath: /config, readOnly: true }
            - { name: temporary, mountPath: /tmp }
      volumes:
        - { name: config, configMap: { name: like-service } }
        # An import keeps its rows here.
        - { name: temporary, emptyDir: { sizeLimit: 4Gi } }
---
apiVersion: v1
kind: Service
metadata: { name: like-service }
spec:
  selector: { app: like-service }
  ports: [{ name: http, port: 8080, targetPort: http }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: like-service }
spec:
  maxUnavailable: 1
  selector: { matchLabels: { app: like-service } }
