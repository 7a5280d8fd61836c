# No mistake here. A Kafka consumer is stopped while it is behind. It finishes what it has taken,
# and the next one does the rest. Outcomes are read from a second topic.
target:
  jar: ../../target-indexer/target/indexer.jar
  env:
    INLET: kafka
    KAFKA_BOOTSTRAP: ${bus.bootstrap}
    INDEX_URL: ${index.url}
    RESULTS: results
    QUEUE: 20
dependencies:
  bus: {kafka: {topics: {documents: 4, results: 1}}}
  index: http
submit: {kafka: {to: bus, topic: documents, value: '${id}'}}
outcomes:
  messages: {from: bus, topic: results, id: /id, state: /state}
  states: {completed: [indexed], failed: [failed]}
load:
  - {rate: 60/s, for: 2s}
faults:
  - {at: 0s, target: index, delay: 200ms}
stop: {at: 1500ms}
