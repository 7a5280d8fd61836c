# The server's shutdown() does not wait. The hook returns, and the JVM halts with calls open.
# defect: grpc-without-waiting
# fails: explicit-answers
target:
  jar: ../../target-indexer/target/indexer.jar
  ready: grpc
  env:
    INLET: grpc
    HOST: ${host}
    PORT: ${port}
    INDEX_URL: ${index.url}
dependencies:
  index: http
submit: {grpc: {method: search.Indexer/Index, message: '{"id": "${id}"}'}}
outcomes: response
load:
  - {burst: 4}
faults:
  - {at: 0s, target: index, delay: 2500ms}
stop: {at: 1s}
