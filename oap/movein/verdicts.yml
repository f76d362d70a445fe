# Why the names in config/skywalking.yml, and the files of an OAP folder, are not read. A verdict on a module or
# provider covers all below it, and "/" ends a folder. With "unless", that value of a key asks for nothing.
# They are printed in this order, so what would be missed most comes first.
- of: alarm alarm-settings.yml
  unsupported: Alarm rules are not evaluated. No alarm is raised and no hook is called.
- of: receiver-otel otel-rules/ otel-oc-rules/
  unsupported: OTLP traces, metrics and logs are not accepted.
- of: log-analyzer lal/ log-mal-rules/
  unsupported: >-
    LAL rules do not run. Logs are stored as they are sent: none is parsed, sampled or dropped, and no metric or
    slow statement comes from them.
- of: configuration
  unsupported: Settings are not fetched from a configuration service. The files' values apply.
- of: kafka-fetcher
  unsupported: Kafka is not read. Agents must report over gRPC or HTTP.
- of: exporter
  unsupported: Metrics, traces and logs are not exported.
- of: receiver-zipkin query-zipkin
  unsupported: Zipkin's spans are not accepted, nor is its query API served.
- of: promql logql traceQL
  unsupported: The APIs that Grafana's data sources query are not served, only GraphQL.
- of: telemetry.prometheus
  unsupported: Its port is not opened. The server's own metrics are at /metrics on the HTTP port, under other names.
- of: envoy-metric envoy-metrics-rules/ metadata-service-mapping.yaml
  unsupported: Envoy's metrics and access logs are not accepted.
- of: receiver-ebpf cilium-fetcher cilium-rules/
  unsupported: Nothing is collected from eBPF agents or Cilium.
- of: >-
    receiver-zabbix zabbix-rules/ receiver-telegraf telegraf-rules/ aws-firehose prometheus-fetcher fetcher-prom-rules/
  unsupported: Metrics from these systems are not collected.
- of: receiver-async-profiler receiver-pprof
  unsupported: Tasks for these profilers cannot be created. Trace profiling works.
- of: gen-ai-analyzer gen-ai-config.yml
  unsupported: Calls to language models get no metrics of their own.
- of: ai-pipeline
  unsupported: No outside service is asked for URI patterns or baselines.
- of: hierarchy-definition.yml
  unsupported: Its rules are Groovy. Built-in rules relate the layers.
- of: core.default.enableHierarchy
  unless: "true"
  unsupported: The hierarchy cannot be turned off.
- of: core.default.role
  unless: Mixed
  unsupported: The node both receives and aggregates.
- of: query.graphql.enableLogTestTool query.graphql.enableOnDemandPodLog
  unless: "false"
  unsupported: These queries are refused.

- of: core.default.searchableTracesTags core.default.searchableLogsTags
  noEffect: Every tag can be searched.
- of: core.default.searchableAlarmTags
  noEffect: There are no alarms to search.
- of: >-
    core.default.l1FlushPeriod core.default.persistentPeriod core.default.topNReportPeriod
    core.default.storageSessionTimeout core.default.enableDatabaseSession core.default.prepareThreads
    core.default.remoteTimeout
  noEffect: The server paces its own writes.
- of: >-
    core.default.gRPCThreadPoolSize core.default.gRPCThreadPoolQueueSize core.default.restAcceptQueueSize
    core.default.restMinThreads core.default.restMaxThreads receiver-sharing-server.default.gRPCThreadPoolSize
    receiver-sharing-server.default.gRPCThreadPoolQueueSize receiver-sharing-server.default.restAcceptQueueSize
    receiver-sharing-server.default.restMinThreads receiver-sharing-server.default.restMaxThreads
    core.default.maxHeapMemoryUsagePercent core.default.maxDirectMemoryUsage
  noEffect: They tune the JVM's threads and memory. Here a full journal slows agents down.
- of: receiver-sharing-server.default.restIdleTimeOut receiver-sharing-server.default.httpMaxRequestHeaderSize
  noEffect: The core's values apply to every HTTP port.
- of: core.default.syncPeriodHttpUriRecognitionPattern core.default.trainingPeriodHttpUriRecognitionPattern
  noEffect: The server itself folds endpoint names that hold IDs.
- of: >-
    core.default.maxDurationOfQueryEBPFProfilingData core.default.maxThreadCountOfQueryEBPFProfilingData
    core.default.maxSizeOfPprofTask core.default.maxSizeOfProfileTask core.default.maxSizeOfAnalyzeProfileSnapshot
    core.default.maxPageSizeOfQueryProfileSnapshot core.default.maxSizeOfNetworkAddressAlias
    core.default.uiMenuRefreshInterval
  noEffect: They size SkyWalking's own caches and queries.
- of: core.default.activeExtraModelColumns core.default.namespace bydb.yml bydb-topn.yml bydb.dependencies.properties
  noEffect: Only SkyWalking's own storage reads this.
- of: storage.elasticsearch
  noEffect: Indices are cut by day and laid out by the server, and no result is cut to a size.
- of: status-query.default.keywords4MaskingSecretsOfConfig
  noEffect: Secrets are always masked.
- of: event-analyzer health-checker debugging-query
  noEffect: Events, /healthcheck and /debugging/config/dump need no module of this name.
- of: configuration.none telemetry.none
  noEffect: This provider does nothing in SkyWalking either.
- of: log4j2.xml
  noEffect: The log goes to standard error, at the level of --log-level.
