# With no prefetch limit the broker sends all that it has. The pool is bounded, but the rest of the
# 100 messages wait in the client library, where a prefetch of 20 leaves them in the broker.
# defect: unbounded-prefetch
# fails: bounded-admission
target:
  jar: ../../target-indexer/target/indexer.jar
  env:
    INLET: rabbitmq
    RABBITMQ_URL: ${mq.url}
    INDEX_URL: ${index.url}
    QUEUE: 20
dependencies:
  mq: rabbitmq
  index: http
submit: {rabbitmq: {to: mq, queue: documents, body: '${id}'}}
outcomes: {log: 'Document ${id} is indexed'}
load:
  - {burst: 100}
faults:
  - {at: 0s, target: index, delay: 500ms, for: 1500ms}
expect: {capacity: 20}
