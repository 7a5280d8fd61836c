# An offset is committed once the pool has its record, as auto-commit does. What the pool has not
# finished by the exit is never delivered again.
# defect: commit-before-work
# fails: no-lost-tasks
target:
  jar: ../../target-indexer/target/indexer.jar
  env:
    INLET: kafka
    KAFKA_BOOTSTRAP: ${bus.bootstrap}
    INDEX_URL: ${index.url}
    DRAIN_WINDOW: 300ms
dependencies:
  bus: {kafka: {topics: {documents: 2}}}
  index: http
submit: {kafka: {to: bus, topic: documents, value: '${id}'}}
outcomes: {log: 'Document ${id} is indexed'}
load:
  - {burst: 20}
faults:
  - {at: 0s, target: index, delay: 8s}
stop: {at: 1s}
