// Answers /quote with the status that the service at UPSTREAM gives for /price.
require('skywalking-backend-js').default.start();

const http = require('http');

http
  .createServer((request, response) => {
    const { search } = new URL(request.url, process.env.UPSTREAM);
    // The agent traces http.request, but not http.get.
    http
      .request(`${process.env.UPSTREAM}/price${search}`, (upstream) => {
        response.statusCode = upstream.statusCode;
        upstream.pipe(response);
      })
      .end();
  })
  .listen(process.env.PORT, '127.0.0.1');
