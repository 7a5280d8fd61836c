ARG JAVA_IMAGE=eclipse-temurin:21-jre
FROM ${JAVA_IMAGE}
COPY target/orders.jar /app/orders.jar
USER 1000
ENTRYPOINT ["java", "-jar", "/app/orders.jar"]
