"""The File Search stores of the Gemini stand-in."""

import itertools
import json
import re
from collections import deque
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from tests.support.standin.gemini_rules import camel_cased
from tests.support.standin.server import Refusal, require

STORE = r"(fileSearchStores/[\w-]+)"
FILTER = re.compile(r'\(\w+="[\w-]+"( OR \w+="[\w-]+")*\)')


def missing(name):
    return f"You do not have permission to access the file search store {name} or it may not exist."


@dataclass
class Document:
    name: str
    title: str
    metadata: dict
    data: bytes = b""
    state: str = "STATE_PENDING"
    polls: int = 0

    @property
    def custom_metadata(self):
        return [{"key": key, "stringValue": value} for key, value in self.metadata.items()]


class Stores:
    """Indexing takes `polls_needed` polls, and fails for the titles in `failing_titles`.

    Replies put in `overrides` answer the next requests in place of the store (None lets one by).
    """

    def __init__(self, standin):
        self.names = []
        self.documents = {}
        self.polls_needed = 1
        self.failing_titles = set()
        self.overrides = deque()
        self._standin = standin
        self._uploads = {}
        self._numbers = itertools.count(1)

    def create(self):
        self.names.append(f"fileSearchStores/store-{next(self._numbers)}")
        return self.names[-1]

    def check_search(self, search):
        for name in search["fileSearchStoreNames"]:
            require(name in self.names, missing(name), 403)
        wanted = search.get("metadataFilter")
        require(wanted is None or FILTER.fullmatch(wanted), "Invalid metadata filter.")

    def route(self, http):
        if self.overrides and (reply := self.overrides.popleft()):
            return self._standin.send_plain(http, reply)
        url = urlsplit(http.path)
        for pattern, action in {
            "POST /v1beta/fileSearchStores": self._create,
            f"POST /upload/v1beta/{STORE}:uploadToFileSearchStore": self._start_upload,
            rf"POST /session/{STORE}/documents/(\w+)": self._receive,
            rf"GET /v1beta/{STORE}/upload/operations/(\w+)": self._poll,
            f"GET /v1beta/{STORE}/documents": self._list,
            rf"DELETE /v1beta/{STORE}/documents/(\w+)": self._delete,
        }.items():
            if match := re.fullmatch(pattern, f"{http.command} {url.path}"):
                require(not match.groups() or match[1] in self.names, missing(url.path), 403)
                http.query = {key: values[0] for key, values in parse_qs(url.query).items()}
                return action(http, *match.groups())
        raise Refusal(f"Not found: {http.path}", 404)

    def _create(self, http):
        http.send_json({"name": self.create()})

    def _start_upload(self, http, store):
        require(http.headers["X-Goog-Upload-Command"] == "start", "The upload was not started.")
        body = camel_cased(json.loads(http.body))
        metadata = {entry["key"]: entry["stringValue"] for entry in body.get("customMetadata", [])}
        name = f"{store}/documents/d{next(self._numbers)}"
        self._uploads[name] = Document(name, body.get("displayName", ""), metadata)
        http.send_json({}, headers={"x-goog-upload-url": f"{self._standin.url}/session/{name}"})

    def _receive(self, http, store, number):
        document = self._uploads[f"{store}/documents/{number}"]
        require(int(http.headers["X-Goog-Upload-Offset"]) == len(document.data), "Wrong offset.")
        document.data += http.body
        if "finalize" not in http.headers["X-Goog-Upload-Command"]:
            return http.send_json({}, headers={"x-goog-upload-status": "active"})
        self.documents[document.name] = document
        operation = {
            "name": f"{store}/upload/operations/{number}",
            "response": {"documentName": document.name},
        }
        return http.send_json(operation, headers={"x-goog-upload-status": "final"})

    def _poll(self, http, store, number):
        document = self.documents[f"{store}/documents/{number}"]
        document.polls += 1
        operation = {"name": f"{store}/upload/operations/{number}"}
        if document.title in self.failing_titles:
            document.state = "STATE_FAILED"
            operation |= {"done": True, "error": {"code": 13, "message": "Indexing failed."}}
        elif document.polls >= self.polls_needed:
            document.state = "STATE_ACTIVE"
            operation |= {"done": True, "response": {"documentName": document.name}}
        http.send_json(operation)

    def _list(self, http, store):
        start, size = int(http.query.get("pageToken", 0)), int(http.query.get("pageSize", 10))
        require(size <= 20, "page_size must be at most 20.")
        documents = [
            {"name": name, "state": document.state, "customMetadata": document.custom_metadata}
            for name, document in self.documents.items()
            if name.startswith(f"{store}/")
        ]
        more = {"nextPageToken": str(start + size)} if documents[start + size :] else {}
        http.send_json({"documents": documents[start : start + size]} | more if documents else {})

    def _delete(self, http, store, number):
        require(http.query.get("force", "").lower() == "true", "The document is not empty.")
        require(self.documents.pop(f"{store}/documents/{number}", None), "No such document.", 404)
        http.send_json({})
