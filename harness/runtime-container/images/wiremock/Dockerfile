# Stands in for wiremock/wiremock: port 8080, files in /home/wiremock, and options as arguments.
ARG JAVA_IMAGE
FROM $JAVA_IMAGE
COPY wiremock-standalone.jar /var/wiremock/lib/
WORKDIR /home/wiremock
EXPOSE 8080
ENTRYPOINT ["java", "-cp", "/var/wiremock/lib/*", "wiremock.Run"]
