"""A small service with routes to trace, to log from and to profile."""

import logging
import os
import time

from flask import Flask, request

app = Flask(__name__)


@app.get("/price")
def price():
    return "12.50", int(request.args["status"])


@app.get("/discount")
def discount():
    logging.getLogger("discounts").warning("no discount is called %s", request.args["code"])
    return "", 404


@app.get("/reprice")
def reprice():
    wait_for_rates()
    return "done"


def wait_for_rates():
    time.sleep(0.5)


app.run(host="127.0.0.1", port=int(os.environ["PORT"]))
