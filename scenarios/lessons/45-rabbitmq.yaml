# No mistake here. A RabbitMQ consumer is stopped while it is behind. It finishes what it has taken,
# and the next one does the rest. Outcomes are read from a second queue.
target:
  jar: ../../target-indexer/target/indexer.jar
  env:
    INLET: rabbitmq
    RABBITMQ_URL: ${mq.url}
    INDEX_URL: ${index.url}
    RESULTS: results
    QUEUE: 20
dependencies:
  mq: rabbitmq
  index: http
submit: {rabbitmq: {to: mq, queue: documents, body: '${id}'}}
outcomes:
  messages: {from: mq, queue: results, id: /id, state: /state}
  states: {completed: [indexed], failed: [failed]}
load:
  - {rate: 60/s, for: 2s}
faults:
  - {at: 0s, target: index, delay: 200ms}
stop: {at: 1500ms}
