# No mistake here. The broker is out of reach for a second, and takes back what was not
# acknowledged. No consumer can prevent that repeat, so the work must be idempotent.
target:
  jar: ../../target-indexer/target/indexer.jar
  env:
    INLET: rabbitmq
    RABBITMQ_URL: ${mq.url}
    INDEX_URL: ${index.url}
dependencies:
  mq: rabbitmq
  index: http
submit: {rabbitmq: {to: mq, queue: documents, body: '${id}'}}
outcomes: {log: 'Document ${id} is indexed'}
load:
  - {rate: 20/s, for: 2s}
faults:
  - {at: 0s, target: index, delay: 100ms, for: 1s}
  - {at: 500ms, target: mq, down: true, for: 1s}
expect: {duplicates: true}
