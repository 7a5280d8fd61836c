'use strict';
// A webhook relay: takes events, numbers each in Redis, and delivers it to a receiver.
const http = require('node:http');
const { json } = require('node:stream/consumers');
const redis = require('./redis');

const WORKERS = 4;
const { REDIS_HOST, REDIS_PORT, RECEIVER_URL, QUEUE_LIMIT = Infinity } = process.env;
const increment = redis.counters(REDIS_HOST, Number(REDIS_PORT));
const queue = [];
let running = 0;
let stopping = false;

async function deliver(event) {
  const sequence = await increment('deliveries');
  const reply = await fetch(`${RECEIVER_URL}/hooks`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ ...event, sequence }),
    signal: AbortSignal.timeout(5000),
  });
  await reply.arrayBuffer();
  if (!reply.ok) throw new Error(`the receiver answered ${reply.status}`);
}

function pump() {
  while (running < WORKERS && queue.length > 0) {
    running++;
    deliver(queue.shift())
      .catch((error) => console.error('delivery failed:', error.message))
      .finally(() => {
        running--;
        pump();
      });
  }
  if (stopping && running === 0) process.exit(0);
}

function admit(event) {
  if (stopping || queue.length >= Number(QUEUE_LIMIT)) return 503;
  queue.push(event);
  pump();
  return 202;
}

async function answer(request) {
  if (request.url === '/ready') return stopping ? 503 : 200;
  if (request.url !== '/events' || request.method !== 'POST') return 404;
  return json(request).then(admit, () => 400);
}

http
  .createServer(async (request, response) => response.writeHead(await answer(request)).end())
  .listen(8080);

process.on('SIGTERM', () => {
  stopping = true;
  pump();
});
