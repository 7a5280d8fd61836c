# The listener does the work itself, so an offset is committed only after it.
name: spring-kafka-fixed
target:
  jar: ../target/notifier.jar
  env:
    SPRING_KAFKA_BOOTSTRAP_SERVERS: ${bus.bootstrap}
    NOTIFIER_URL: ${webhook.url}
    SPRING_PROFILES_ACTIVE: fixed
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
