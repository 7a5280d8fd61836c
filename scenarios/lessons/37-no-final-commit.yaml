# The pool drains after the signal, but nothing commits that work. The next consumer does it again.
# defect: no-final-commit
# fails: no-phantom-work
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
  - {burst: 4}
faults:
  - {at: 0s, target: index, delay: 2s}
stop: {at: 1s}
