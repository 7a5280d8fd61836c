# A new consumer joins, and the group takes the old one's partitions. What the old one has begun is
# not committed, so the next owner does it again.
# defect: no-commit-on-revoke
# fails: no-phantom-work
target:
  jar: ../../target-indexer/target/indexer.jar
  env:
    INLET: kafka
    KAFKA_BOOTSTRAP: ${bus.bootstrap}
    INDEX_URL: ${index.url}
    WORKERS: 16
    HEARTBEAT: 200ms
dependencies:
  bus: {kafka: {topics: {documents: 2}}}
  index: http
submit: {kafka: {to: bus, topic: documents, value: '${id}'}}
outcomes: {log: 'Document ${id} is indexed'}
load:
  - {rate: 20/s, for: 1s}
faults:
  - {at: 0s, target: index, delay: 500ms}
stop:
  at: 500ms
  rollout: true
  # The old consumer is still at work when the group rebalances.
  kubernetes: {pre-stop: {sleep: 1s}}
