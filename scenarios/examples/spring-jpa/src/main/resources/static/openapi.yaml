openapi: 3.0.3
info: {title: Orders, version: '1.0'}
servers:
  - url: https://shop.example.com/api
security:
  - bearer: []
paths:
  /login:
    post:
      operationId: login
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Account'}
      responses:
        '200':
          description: A token that lasts an hour.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Session'}
        '401': {description: Unknown user or wrong password.}
  /orders:
    post:
      operationId: placeOrder
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewOrder'}
      responses:
        '202':
          description: The order is stored, and will be invoiced.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Receipt'}
  /orders/{id}:
    get:
      operationId: findOrder
      parameters:
        - {name: id, in: path, required: true, schema: {type: integer, format: int64}}
      responses:
        '200':
          description: The order's status.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Receipt'}
        '404': {description: No such order.}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer, bearerFormat: JWT}
  schemas:
    Account:
      type: object
      required: [username, password]
      properties:
        username: {type: string}
        password: {type: string, format: password}
    Session:
      type: object
      properties:
        accessToken: {type: string}
    NewOrder:
      type: object
      required: [customer, article, quantity]
      properties:
        customer: {type: string, description: The name of a known customer., example: acme}
        article: {type: string, example: anvil}
        quantity: {type: integer, minimum: 1}
    Receipt:
      type: object
      properties:
        id: {type: integer, format: int64}
        status: {type: string, enum: [RECEIVED, INVOICED]}
