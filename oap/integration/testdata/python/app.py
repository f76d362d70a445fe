"""Answers /price with the status that the query names."""

import os

from flask import Flask, request

app = Flask(__name__)


@app.get("/price")
def price():
    return "12.50", int(request.args["status"])


app.run(host="127.0.0.1", port=int(os.environ["PORT"]))
