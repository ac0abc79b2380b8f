# The credentials, and the routes of HotRoutes.java. The other routes are described by their controllers, and
# ParameterExamples.java explains the parameters.
openapi: 3.1.0
info:
  title: like-service
  version: v1
  description: >-
    Ids are strings. After a 503, repeat the request.


    **Authorize one kind of caller at a time.** This page sends every credential that you have entered, and beside the admin
    token or a service token the service ignores a JWT. To like, enter a JWT alone, or a service token together with a user's id.
# Relative to /v3/api-docs, so that it holds behind a proxy that strips a prefix.
servers: [{ url: "..", description: This service }]
security: [{ jwt: [] }, { serviceToken: [], userId: [] }, { adminToken: [] }]

paths:
  /api/v1/likes/{bizType}/{bizId}:
    put:
      tags: [Likes]
      operationId: like
      summary: Like an item, or react to it
      parameters:
        - { name: bizType, in: path, required: true, schema: { type: string } }
        - { name: bizId, in: path, required: true, schema: { type: string } }
        - { name: reaction, in: query, schema: { type: string } }
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/LikeResult" } } } }
    delete:
      tags: [Likes]
      operationId: unlike
      summary: Take a like or a reaction back; with reaction=*, whatever the user holds
      parameters:
        - { name: bizType, in: path, required: true, schema: { type: string } }
        - { name: bizId, in: path, required: true, schema: { type: string } }
        - { name: reaction, in: query, schema: { type: string } }
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/LikeResult" } } } }
  /api/v1/likes/{bizType}:
    post:
      tags: [Likes]
      operationId: set
      summary: Either, with the id in the body, which carries any text through any proxy
      parameters:
        - { name: bizType, in: path, required: true, schema: { type: string } }
        - { name: reaction, in: query, schema: { type: string } }
      requestBody:
        required: true
        content:
          application/json: { schema: { $ref: "#/components/schemas/LikeBody" }, example: { bizId: "42", liked: true } }
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/LikeResult" } } } }
    get:
      tags: [Likes]
      operationId: status
      summary: Counts of up to 200 items, and whether the caller likes each
      parameters:
        - { name: bizType, in: path, required: true, schema: { type: string } }
        - { name: bizIds, in: query, schema: { type: string } }
        - { name: likers, in: query, schema: { type: integer } }
        - { name: reaction, in: query, description: "Whose users likers names; by default the first's", schema: { type: string } }
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/StatusList" } } } }
  /api/v1/likes/{bizType}/query:
    post:
      tags: [Likes]
      operationId: query
      summary: The same for up to 1,000 items, whose ids may hold commas
      parameters:
        - { name: bizType, in: path, required: true, schema: { type: string } }
        - { name: likers, in: query, description: Where the body has none, schema: { type: integer } }
        - { name: reaction, in: query, description: Where the body has none, schema: { type: string } }
      requestBody:
        required: true
        content:
          application/json: { schema: { $ref: "#/components/schemas/StatusQuery" }, example: { bizIds: ["1", "2"] } }
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/StatusList" } } } }
  /api/v1/live/{bizType}:
    get:
      tags: [Likes]
      operationId: live
      summary: The counts of up to 200 items, as server-sent events
      description: >-
        The reply never ends, so this page cannot show it; use curl -N. The first `counts` event has every item, and later ones
        those that changed.
      parameters:
        - { name: bizType, in: path, required: true, schema: { type: string } }
        - { name: bizIds, in: query, required: true, schema: { type: string } }
      responses:
        "200":
          description: A stream
          content:
            text/event-stream:
              schema: { type: string }
              example: "event: counts\ndata: {\"items\":[{\"bizId\":\"1\",\"count\":7}]}\n\n"

webhooks:
  counts:
    post:
      tags: [Count events]
      operationId: counts
      summary: New counts of one type, as a webhook gets them; RabbitMQ's messages have the same body
      security: []
      parameters:
        - { name: webhook-id, in: header, required: true, description: The same on each try, schema: { type: string } }
        - { name: webhook-timestamp, in: header, required: true, description: Unix seconds, schema: { type: integer } }
        - { name: webhook-signature, in: header, required: true, description: As Standard Webhooks has it, schema: { type: string } }
      requestBody:
        required: true
        content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/CountEvent" } } } }
      responses:
        2XX: { description: The message is delivered. After any other answer it is sent again. }

components:
  securitySchemes:
    jwt:
      type: http
      scheme: bearer
      bearerFormat: JWT
      description: A user's own token, without the word Bearer. It is ignored beside the admin token or a service token.
    serviceToken:
      type: apiKey
      in: header
      name: X-Service-Token
      description: A named client's token, one of likes.auth.service-tokens, or the gateway token. To like, enter userId as well.
    userId:
      type: apiKey
      in: header
      name: X-User-Id
      description: The user for whom a service or the gateway acts. It needs serviceToken.
    adminToken:
      type: apiKey
      in: header
      name: X-Admin-Token
      description: likes.auth.admin-token, for /admin and the metrics. It names no user, so log it out before you like with a JWT.
  schemas:
    LikeBody:
      type: object
      required: [bizId, liked]
      properties:
        bizId: { type: string }
        liked: { type: boolean }
        reaction: { type: string, description: "One of the type's reactions; by default the first" }
    LikeResult:
      type: object
      required: [bizType, bizId, liked, count, changed]
      properties:
        bizType: { type: string }
        bizId: { type: string }
        liked: { type: boolean }
        count: { type: integer, format: int64 }
        changed: { type: boolean }
        counts: { $ref: "#/components/schemas/Counts" }
        mine: { $ref: "#/components/schemas/Mine" }
    StatusQuery:
      type: object
      properties:
        bizIds: { type: array, items: { type: string } }
        likers: { type: integer, description: "How many of each item's newest likers to add, from 1 to 10" }
        among:
          type: array
          items: { type: string }
          description: "Up to 200 users, of whom each item names those who like it; up to 2,000 pairs of item and user"
        reaction: { type: string, description: "Whose users likers and among name; by default the first's" }
    StatusList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/ItemStatus" } }
        exclusive: { type: boolean, description: "On a type with reactions: whether a user holds at most one" }
    ItemStatus:
      type: object
      required: [bizId, liked, count]
      properties:
        bizId: { type: string }
        liked: { type: boolean }
        count: { type: integer, format: int64 }
        counts: { $ref: "#/components/schemas/Counts" }
        mine: { $ref: "#/components/schemas/Mine" }
        likers: { type: array, items: { type: string }, description: "If they were asked for: the newest likers, newest first" }
        among: { type: array, items: { type: string }, description: "Those of the users in the query's among who like it" }
        locked: { type: boolean, description: "True while the item takes no like and no unlike; otherwise missing" }
    CountEvent:
      type: object
      description: "Apply it only if its version is higher than the one you hold. Only a per-change entry has userId and the fields after it."
      required: [bizType, bizId, likedTimes, version]
      properties:
        bizType: { type: string }
        bizId: { type: string }
        likedTimes: { type: integer, format: int64 }
        version: { type: integer, format: int64 }
        counts: { $ref: "#/components/schemas/Counts" }
        userId: { type: string }
        liked: { type: boolean }
        at: { type: string, format: date-time }
        cause: { type: string, enum: [user, import, removal] }
        reaction: { type: string }
        owner: { type: string }
    Counts:
      type: object
      description: "On a type with reactions: each one's count"
      additionalProperties: { type: integer, format: int64 }
    Mine:
      type: array
      description: "On a type with reactions: those that the user holds"
      items: { type: string }
