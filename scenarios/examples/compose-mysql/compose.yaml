# The service drains for up to 25 s, but with no stop_grace_period Compose kills it after 10 s.
services:
  orders:
    build: .
    ports: ["8080:8080"]
    environment:
      SPRING_DATASOURCE_URL: jdbc:mysql://db:3306/shop
      SPRING_DATASOURCE_USERNAME: clerk
      SPRING_DATASOURCE_PASSWORD: ${DB_PASSWORD:-only-for-the-example}
    depends_on:
      db: {condition: service_healthy}

  db:
    image: ${LASTCALL_IMAGE_MYSQL:-mysql:8.4}
    environment:
      MYSQL_DATABASE: shop
      MYSQL_USER: clerk
      MYSQL_PASSWORD: ${DB_PASSWORD:-only-for-the-example}
      MYSQL_ROOT_PASSWORD: ${DB_ROOT_PASSWORD:-root-of-the-example}
    volumes:
      - data:/var/lib/mysql
      - ./db:/docker-entrypoint-initdb.d:ro
    healthcheck:
      test: [CMD, mysqladmin, ping, -h, 127.0.0.1]
      interval: 5s
      retries: 24

volumes:
  data:
