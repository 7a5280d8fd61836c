# It empties its results file as it stops.
# verdict: inconclusive
# check: no-lost-tasks
# cause: disappeared after the stop began
target:
  jar: ../target/kinds.jar
  args: [Compacting, empties]
  env: {HOST: '${host}', PORT: '${port}', RESULTS: '${work}/results'}
submit: {path: '/tasks/${id}'}
outcomes: {file: '${work}/results'}
load: [{rate: 15/s, for: 1s}]
stop: {at: 1s, grace: 10s}
