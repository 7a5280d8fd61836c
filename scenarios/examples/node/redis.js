'use strict';
const net = require('node:net');
const readline = require('node:readline');

/** Connects to Redis, and returns a function that increments a counter and resolves to its value. */
exports.counters = (host, port) => {
  const socket = net.connect({ host, port, noDelay: true });
  const waiting = [];
  // Redis answers in order, and an integer or an error takes one line.
  readline.createInterface({ input: socket }).on('line', (line) => {
    const { resolve, reject } = waiting.shift();
    if (line.startsWith(':')) resolve(Number(line.slice(1)));
    else reject(new Error(line));
  });
  socket.on('close', () => {
    throw new Error('Redis closed the connection');
  });
  return (key) =>
    new Promise((resolve, reject) => {
      waiting.push({ resolve, reject });
      socket.write(`*2\r\n$4\r\nINCR\r\n$${Buffer.byteLength(key)}\r\n${key}\r\n`);
    });
};
