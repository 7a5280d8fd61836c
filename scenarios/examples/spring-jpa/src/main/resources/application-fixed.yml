# Spring then drains the pool as it stops its lifecycle beans, before it closes anything.
spring.task.execution.shutdown.await-termination: false
