# @Async behind the listener: each offset is committed at once, and the backlog moves into a pool
# that cannot finish it within the grace.
name: spring-kafka-broken
target:
  jar: ../target/notifier.jar
  env:
    SPRING_KAFKA_BOOTSTRAP_SERVERS: ${bus.bootstrap}
    NOTIFIER_URL: ${webhook.url}
    SPRING_PROFILES_ACTIVE: broken
dependencies:
  bus: {kafka: {topics: {orders: 2}}}
  webhook: http
submit: {kafka: {to: bus, topic: orders, value: '${id}'}}
outcomes: {calls: webhook}
load:
  - {burst: 60}
faults:
  - {at: 0s, target: webhook, delay: 2s}
stop: {at: 1s, grace: 4s}
