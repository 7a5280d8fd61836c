# The full pool refuses a record, and the loop goes on to the next. A later commit passes it.
# defect: rejected-hand-off
# fails: no-lost-tasks
target:
  jar: ../../target-indexer/target/indexer.jar
  env:
    INLET: kafka
    KAFKA_BOOTSTRAP: ${bus.bootstrap}
    INDEX_URL: ${index.url}
    QUEUE: 4
dependencies:
  bus: {kafka: {topics: {documents: 2}}}
  index: http
submit: {kafka: {to: bus, topic: documents, value: '${id}'}}
outcomes: {log: 'Document ${id} is indexed'}
load:
  - {burst: 20}
faults:
  - {at: 0s, target: index, delay: 1s, for: 1s}
settle: 4s
