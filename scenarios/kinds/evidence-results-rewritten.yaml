# Its results are gone for a moment as it stops, and then back.
# verdict: pass
# check: no-lost-tasks
# cause: accepted tasks have an outcome
target:
  jar: ../target/kinds.jar
  args: [Compacting]
  env: {HOST: '${host}', PORT: '${port}', RESULTS: '${work}/results'}
submit: {path: '/tasks/${id}'}
outcomes: {file: '${work}/results'}
load: [{rate: 15/s, for: 1s}]
stop: {at: 1s, grace: 10s}
