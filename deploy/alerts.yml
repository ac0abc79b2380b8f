# Prometheus alert rules. docs/operations.md says what each failure does and what it can lose.
# The gauges describe the whole deployment, and every instance reports them: hence max().
# Name the scrape job like-service, as other applications have request metrics of the same name.
groups:
  - name: like-service
    rules:
      - alert: LikesRedisDown
        expr: min by (type) (likes_redis_up) == 0
        for: 1m
        labels: { severity: page }
        annotations:
          summary: "An instance cannot use Redis for {{ $labels.type }}, and answers 503."
      - alert: LikesStoreDown
        expr: min(likes_store_up) == 0
        for: 2m
        labels: { severity: page }
        annotations:
          summary: "The store does not answer: cold items and write-through likes get 503, and the backlog grows."
      - alert: LikesRefused
        # One alert for each cause, such as redis-full. A restart or a failover is over before it fires.
        expr: sum by (code) (rate(likes_errors_total{status="503"}[2m])) > 0
        for: 4m
        labels: { severity: page }
        annotations:
          summary: "Requests have been getting 503 {{ $labels.code }} for minutes. See problems in the status."
      - alert: LikesErrors
        expr: |
          sum(rate(http_server_requests_seconds_count{job="like-service",outcome="SERVER_ERROR"}[5m]))
            / sum(rate(http_server_requests_seconds_count{job="like-service"}[5m])) > 0.01
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "More than one request in a hundred fails."
      - alert: LikesSlow
        # Likes and statuses. Merges and purges, whose addresses are longer, may take their time.
        expr: |
          histogram_quantile(0.99, sum by (le) (rate(
            http_server_requests_seconds_bucket{uri=~"/api/v1/likes/[^/]+(/[^/]+)?"}[5m]))) > 0.5
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: "One like or status in a hundred takes over half a second."
      - alert: LikesNotFlushed
        expr: max by (type) (likes_backlog_age_seconds) > 300
        for: 1m
        labels: { severity: page }
        annotations:
          summary: "Likes of {{ $labels.type }} have been only in Redis for five minutes. See lastError in the status."
      - alert: LikesBacklogNearItsLimit
        # Half of the default likes.backlog.hard-limit, for one partition.
        expr: max by (type) (likes_backlog_changes) > 500000
        labels: { severity: page }
        annotations:
          summary: "Writes of {{ $labels.type }} will soon be refused."
      - alert: LikesGone
        expr: absent(likes_store_up)
        for: 2m
        labels: { severity: page }
        annotations:
          summary: "No instance of like-service can be scraped."
      - alert: LikesNotAnnounced
        # One alert for each destination: the broker, which is named rabbitmq, and every webhook.
        expr: max by (destination) (likes_destination_age_seconds) > 300
        for: 1m
        labels: { severity: ticket }
        annotations:
          summary: "Counts have waited five minutes for {{ $labels.destination }}, so its columns are behind. See destinations in the status."
      - alert: LikesUnroutable
        expr: sum(increase(likes_outbox_unroutable_total[15m])) > 0
        labels: { severity: ticket }
        annotations:
          summary: "Counts were dropped, as no queue wanted them. Bind one and republish, or set events to none."
      - alert: LikesRecovered
        expr: max by (type) (likes_recoveries) > max by (type) (max_over_time(likes_recoveries[15m] offset 15m))
        labels: { severity: ticket }
        annotations:
          summary: "The cache of {{ $labels.type }} was rebuilt. If Redis lost data, unflushed likes of a write-behind type may be gone."
      - alert: LikesClocksDiffer
        expr: max(abs(likes_clock_skew_seconds)) > 10
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: "Redis's clock and the store's differ. Likes are dated by Redis's."
      - alert: LikesIdCollision
        expr: sum(increase(likes_id_collisions_total[1h])) > 0
        labels: { severity: ticket }
        annotations:
          summary: "Two text ids have the same number, and share their likes. The log has the number."
      - alert: LikesFlushSlow
        expr: max by (type) (likes_flush_seconds_max) > 30
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: "Flushes of {{ $labels.type }} take over 30 s. The store may be too small."
