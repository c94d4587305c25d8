# Needs Python 3.11 or later, make, and Java 17 or 21. Everything is installed under this folder.
PYTHON ?= python3
BIN := .venv/bin
# uv installs much faster than pip. If it is not there already, a private copy is fetched.
UV := $(shell command -v uv 2>/dev/null || echo .tools/uv/bin/uv)

.PHONY: demo install test lint java

demo: java install
	$(BIN)/wordgauge demo --store store

install: | $(UV)
	$(UV) sync --quiet --inexact --compile-bytecode --no-dev --python $(PYTHON)

test: java dev
	PATH="$(CURDIR)/$(BIN):$(CURDIR)/.tools/bin:$$PATH" $(BIN)/pytest $(PYTEST_ARGS)

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.PHONY: dev
dev: | $(UV)
	$(UV) sync --quiet --inexact --compile-bytecode --python $(PYTHON)

java:
	@"$${JAVA_HOME:+$$JAVA_HOME/bin/}java" -version >/dev/null 2>&1 || { \
	  echo "Spark needs Java 17 or 21, on PATH or in JAVA_HOME. Debian and Ubuntu:" \
	       "apt install default-jre-headless; macOS: brew install openjdk@17;" \
	       "others: https://adoptium.net" >&2; exit 1; }

.tools/uv/bin/uv:
	$(PYTHON) -m venv .tools/uv
	.tools/uv/bin/python -m pip install --quiet uv
