# A message is acknowledged as it arrives. The broker forgets it, and a crash takes the only copy.
# defect: ack-before-work
# fails: no-lost-tasks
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
  - {burst: 20}
faults:
  - {at: 0s, target: index, delay: 8s}
stop: {at: 1s, signal: KILL}
