ARG JAVA_IMAGE=eclipse-temurin:17-jre
FROM ${JAVA_IMAGE}
COPY target/thumbnails.jar start.sh /app/
ENV HOST=0.0.0.0
ENTRYPOINT ["sh", "/app/start.sh"]
