#!/bin/bash
# Starts and stops a node, which leaves an archive of its classes that shortens every later start.
set -euo pipefail

export CLUSTER_ID=AAAAAAAAAAAAAAAAAAAAAg KAFKA_NODE_ID=1 KAFKA_PROCESS_ROLES=broker,controller
export KAFKA_LISTENERS=PLAINTEXT://localhost:9092,CONTROLLER://localhost:9094
export KAFKA_CONTROLLER_LISTENER_NAMES=CONTROLLER KAFKA_CONTROLLER_QUORUM_VOTERS=1@localhost:9094
export KAFKA_OPTS=-XX:ArchiveClassesAtExit=/opt/kafka/classes.jsa

/etc/kafka/docker/run >/tmp/log 2>&1 &
until grep -q 'Kafka Server started' /tmp/log; do
  kill -0 $! || { cat /tmp/log && exit 1; }
  sleep 0.2
done
kill $!
wait $! || test -f /opt/kafka/classes.jsa
rm -rf /tmp/*
