# Like a Kafka broker, the dependency tells its clients where to send their work.
target:
  image: ${env:LASTCALL_IMAGE_NODE}
  env: {PORT: '${port}', BOOTSTRAP: '${broker.url}'}
  args:
    - node
    - -e
    - |
      const text = (url) => fetch(url, {signal: AbortSignal.timeout(1000)}).then((reply) => reply.text());
      text(process.env.BOOTSTRAP).then((leader) =>
        require('http').createServer((request, reply) => {
          reply.writeHead(202).end();
          text(leader).then(() => 'completed', () => 'failed')
            .then((state) => console.log('task', request.url.slice(1), 'is', state));
        }).listen(process.env.PORT));
dependencies:
  broker:
    image:
      name: ${env:LASTCALL_IMAGE_NODE}
      port: 9092
      env: {ADVERTISED: '${broker.url}', REGISTRY: '${registry.url}'}
      args:
        - node
        - -e
        - |
          const own = Object.values(require('os').networkInterfaces()).flat().find((it) => !it.internal);
          const leader = process.env.ADVERTISED || 'http://' + own.address + ':9092';
          fetch(process.env.REGISTRY).then(() =>
            require('http').createServer((request, reply) => reply.end(leader)).listen(9092));
  registry: http
submit: {path: '/${id}'}
outcomes: {log: 'task ${id} is ${state}'}
load: [{rate: 10/s, for: 1500ms}]
faults: [{at: 500ms, target: broker, down: true, for: 500ms}]
settle: 2s
