"""A server's figures, for Prometheus."""

import contextlib
from collections.abc import Iterator

from prometheus_client import CollectorRegistry, ProcessCollector, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric, SummaryMetricFamily
from prometheus_client.registry import Collector

from coney.errors import ConeyError
from coney.net.address import Address
from coney.net.server import Server


class _Figures(Collector):
    def __init__(self, server: Server) -> None:
        self._server = server

    def collect(self) -> Iterator[Metric]:
        server, times = self._server, self._server.tick_times
        yield GaugeMetricFamily("coney_players", "Players in the match", len(server.venue.seated))
        yield GaugeMetricFamily("coney_max_players", "Places for players", server.match.options.max_players)
        yield GaugeMetricFamily("coney_humans", "Players' and the computer's humans", server.humans)
        yield SummaryMetricFamily("coney_tick_seconds", "Time spent in ticks", times.count, times.seconds)
        yield CounterMetricFamily("coney_snapshot_bytes", "Snapshots and keyframes sent", server.bytes_sent)
        yield CounterMetricFamily("coney_hits", "Blows that landed", server.hits)


@contextlib.contextmanager
def serve_metrics(server: Server, address: Address) -> Iterator[Address]:
    registry = CollectorRegistry()
    registry.register(_Figures(server))
    ProcessCollector(registry=registry)
    try:
        http, _ = start_http_server(address.port, address.resolved().host, registry)
    except OSError as error:
        raise ConeyError(f"cannot serve metrics on {address}: {error.strerror}; choose another port") from None
    try:
        yield Address(address.host, http.server_port)
    finally:
        http.shutdown()
        http.server_close()
