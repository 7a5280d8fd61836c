# The polling thread waits for room in the pool for longer than max.poll.interval.ms. The consumer
# loses its partitions, cannot commit what it then finishes, and gets those records again.
# defect: blocked-poll-loop
# fails: no-phantom-work
target:
  jar: ../../target-indexer/target/indexer.jar
  env:
    INLET: kafka
    KAFKA_BOOTSTRAP: ${bus.bootstrap}
    INDEX_URL: ${index.url}
    QUEUE: 4
    MAX_POLL_INTERVAL: 2s
dependencies:
  bus: {kafka: {topics: {documents: 2}}}
  index: http
submit: {kafka: {to: bus, topic: documents, value: '${id}'}}
outcomes: {log: 'Document ${id} is indexed'}
load:
  - {burst: 20}
faults:
  - {at: 0s, target: index, delay: 4s, for: 2s}
