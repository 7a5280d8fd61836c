# The channel is closed to stop the deliveries, and then the pool drains. The broker has taken those
# messages back, so the next consumer does them again.
# defect: channel-closed-early
# fails: no-phantom-work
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
  - {burst: 4}
faults:
  - {at: 0s, target: index, delay: 2s}
stop: {at: 1s}
