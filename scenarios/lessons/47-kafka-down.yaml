# No mistake here. The broker is out of reach for a second. The consumer keeps its partitions, and
# does each record once.
target:
  jar: ../../target-indexer/target/indexer.jar
  env:
    INLET: kafka
    KAFKA_BOOTSTRAP: ${bus.bootstrap}
    INDEX_URL: ${index.url}
dependencies:
  bus: {kafka: {topics: {documents: 2}}}
  index: http
submit: {kafka: {to: bus, topic: documents, value: '${id}'}}
outcomes: {log: 'Document ${id} is indexed'}
load:
  - {rate: 20/s, for: 2s}
faults:
  - {at: 500ms, target: bus, down: true, for: 1s}
