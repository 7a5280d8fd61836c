# Stands in for apache/kafka: /etc/kafka/docker/run applies KAFKA_* and CLUSTER_ID.
ARG JAVA_IMAGE
FROM $JAVA_IMAGE
COPY libs /opt/kafka/libs
COPY run.sh /etc/kafka/docker/run
COPY train.sh /opt/kafka/
RUN /opt/kafka/train.sh
EXPOSE 9092
CMD ["/etc/kafka/docker/run"]
