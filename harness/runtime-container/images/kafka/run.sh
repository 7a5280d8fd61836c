#!/bin/bash
# Starts one node. As in the official image, KAFKA_NUM_IO_THREADS sets num.io.threads, and so on.
set -euo pipefail

data=/tmp/kafka-logs
settings=/tmp/server.properties

for variable in "${!KAFKA_@}"; do
  [[ $variable == *_OPTS ]] && continue
  key=${variable#KAFKA_}
  key=${key//___/-}
  key=${key//_/.}
  key=${key//../_}
  echo "${key,,}=${!variable}"
done >"$settings"

read -ra options <<<"${KAFKA_HEAP_OPTS:--Xmx512m} ${KAFKA_OPTS:-}"
java=(java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dorg.slf4j.simpleLogger.logFile=System.out -cp '/opt/kafka/libs/*')

# Formatting takes a JVM of its own, so it is done once, when the image is built.
if [[ ! -f /opt/kafka/bootstrap.checkpoint ]]; then
  "${java[@]}" kafka.tools.StorageTool format --cluster-id "$CLUSTER_ID" --config "$settings"
  cp "$data/bootstrap.checkpoint" /opt/kafka
elif [[ ! -d $data ]]; then
  mkdir "$data"
  cp /opt/kafka/bootstrap.checkpoint "$data"
  printf 'version=1\ncluster.id=%s\nnode.id=%s\n' "$CLUSTER_ID" "$KAFKA_NODE_ID" >"$data/meta.properties"
fi

[[ -f /opt/kafka/classes.jsa ]] && options+=(-XX:SharedArchiveFile=/opt/kafka/classes.jsa)
exec "${java[@]}" "${options[@]}" kafka.Kafka "$settings"
