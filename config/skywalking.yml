# The modules, providers and keys of SkyWalking OAP 9.0 to 10.4 that application.yml lacks. A user's file may
# have them, but nothing reads them; oap/movein/verdicts.yml says why. A name that application.yml gains
# is read from then on, whether or not it is still here.
ai-pipeline:
  default: [baselineServerAddr, baselineServerPort, uriRecognitionServerAddr, uriRecognitionServerPort]
alarm:
  default: []
aws-firehose:
  default: [acceptQueueSize, contextPath, enableTLS, firehoseAccessKey, host, idleTimeOut, maxRequestHeaderSize,
    maxThreads, port, tlsCertChainPath, tlsKeyPath]
cilium-fetcher:
  default: [convertClientAsServerTraffic, fetchFailureRetrySecond, peerHost, peerPort, sslCaFile, sslCertChainFile,
    sslConnection, sslPrivateKeyFile]
cluster:
  consul: [aclToken, hostPort, internalComHost, internalComPort, serviceName]
  etcd: [authentication, endpoints, internalComHost, internalComPort, namespace, password, serviceName, user]
  kubernetes: [labelSelector, namespace, uidEnvName]
  nacos: [accessKey, contextPath, hostPort, internalComHost, internalComPort, namespace, password, secretKey,
    serviceName, username]
  zookeeper: [baseSleepTimeMs, enableACL, expression, hostPort, internalComHost, internalComPort, maxRetries, namespace,
    schema]
configuration:
  apollo: [apolloCluster, apolloEnv, apolloMeta, appId, period]
  consul: [aclToken, hostAndPorts, period]
  etcd: [authentication, endpoints, namespace, password, period, user]
  grpc: [clusterName, host, maxInboundMessageSize, period, port]
  k8s-configmap: [labelSelector, namespace, period]
  nacos: [accessKey, group, namespace, password, period, port, secretKey, serverAddr, username]
  none: []
  zookeeper: [baseSleepTimeMs, hostPort, maxRetries, namespace, period]
core:
  default: [activeExtraModelColumns, enableDatabaseSession, enableHierarchy, gRPCThreadPoolQueueSize,
    gRPCThreadPoolSize, l1FlushPeriod, maxDirectMemoryUsage, maxDurationOfQueryEBPFProfilingData,
    maxHeapMemoryUsagePercent, maxPageSizeOfQueryProfileSnapshot, maxSizeOfAnalyzeProfileSnapshot,
    maxSizeOfNetworkAddressAlias, maxSizeOfPprofTask, maxSizeOfProfileTask, maxThreadCountOfQueryEBPFProfilingData,
    namespace, persistentPeriod, prepareThreads, remoteTimeout, restAcceptQueueSize, restMaxThreads, restMinThreads,
    role, searchableAlarmTags, searchableLogsTags, searchableTracesTags, storageSessionTimeout,
    syncPeriodHttpUriRecognitionPattern, topNReportPeriod, trainingPeriodHttpUriRecognitionPattern,
    uiMenuRefreshInterval]
debugging-query:
  default: [keywords4MaskingSecretsOfConfig]
envoy-metric:
  default: [acceptMetricsService, alsHTTPAnalysis, alsTCPAnalysis, enabledEnvoyMetricsRules, gRPCHost, gRPCPort,
    gRPCSslCertChainPath, gRPCSslEnabled, gRPCSslKeyPath, gRPCSslTrustedCAsPath, gRPCThreadPoolSize,
    istioServiceEntryIgnoredNamespaces, istioServiceNameRule, k8sServiceNameRule, maxConcurrentCallsPerConnection,
    maxMessageSize]
event-analyzer:
  default: []
exporter:
  default: [enableGRPCMetrics, enableKafkaLog, enableKafkaTrace, exportErrorStatusTraceOnly, gRPCTargetHost,
    gRPCTargetPort, kafkaBootstrapServers, kafkaProducerConfig, kafkaTopicLog, kafkaTopicTrace]
  grpc: [targetHost, targetPort]
gen-ai-analyzer:
  default: []
health-checker:
  default: [checkIntervalSeconds]
kafka-fetcher:
  default: [bootstrapServers, consumePartitions, consumers, enableNativeJsonLog, enableNativeProtoLog, isSharding,
    kafkaHandlerThreadPoolQueueSize, kafkaHandlerThreadPoolSize, namespace, partitions, replicationFactor]
log-analyzer:
  default: [lalFiles, malFiles]
logql:
  default: [restAcceptQueueSize, restContextPath, restHost, restIdleTimeOut, restMaxThreads, restPort]
prometheus-fetcher:
  default: [enabledRules, maxConvertWorker]
promql:
  default: [buildInfoBranch, buildInfoBuildDate, buildInfoBuildUser, buildInfoGoVersion, buildInfoRevision,
    buildInfoVersion, restAcceptQueueSize, restContextPath, restHost, restIdleTimeOut, restMaxThreads, restPort]
query:
  graphql: [enableLogTestTool, enableOnDemandPodLog]
query-zipkin:
  default: [lookback, namesMaxAge, restAcceptQueueSize, restContextPath, restHost, restIdleTimeOut, restMaxThreads,
    restPort, uiDefaultLookback, uiQueryLimit]
receiver-async-profiler:
  default: [jfrMaxSize, memoryParserEnabled]
receiver-ebpf:
  default: [continuousPolicyCacheTimeout, gRPCHost, gRPCPort, gRPCSslCertChainPath, gRPCSslEnabled, gRPCSslKeyPath,
    gRPCSslTrustedCAsPath, gRPCThreadPoolSize, maxConcurrentCallsPerConnection, maxMessageSize]
receiver-otel:
  default: [enabledHandlers, enabledOcRules, enabledOtelMetricsRules, enabledOtelRules]
receiver-pprof:
  default: [memoryParserEnabled, pprofMaxSize]
receiver-sharing-server:
  default: [gRPCThreadPoolQueueSize, gRPCThreadPoolSize, httpMaxRequestHeaderSize, restAcceptQueueSize, restIdleTimeOut,
    restMaxThreads, restMinThreads]
receiver-telegraf:
  default: [activeFiles]
receiver-zabbix:
  default: [activeFiles, host, port]
receiver-zipkin:
  default: [contextPath, enableHttpCollector, enableKafkaCollector, host, instanceNameRule, jettyAcceptQueueSize,
    jettyAcceptorPriorityDelta, jettyIdleTimeOut, jettyMaxThreads, jettyMinThreads, kafkaBootstrapServers,
    kafkaConsumerConfig, kafkaConsumers, kafkaGroupId, kafkaHandlerThreadPoolQueueSize, kafkaHandlerThreadPoolSize,
    kafkaTopic, maxSpansPerSecond, port, restAcceptQueueSize, restContextPath, restHost, restIdleTimeOut,
    restMaxThreads, restPort, sampleRate, searchableTracesTags]
status-query:
  default: [keywords4MaskingSecretsOfConfig]
storage:
  banyandb: [blockIntervalHours, concurrentWriteThreads, flushInterval, flushTimeout, host, maxBulkSize,
    measureBlockInterval, measureSegmentInterval, metricsShardsNumber, port, profileTaskQueryMaxSize,
    recordShardsNumber, segmentIntervalDays, specificGroupSettings, sslTrustCAPath, streamBlockInterval,
    streamSegmentInterval, superDatasetBlockIntervalHours, superDatasetSegmentIntervalDays, superDatasetShardsFactor,
    targets]
  elasticsearch: [advanced, asyncProfilerTaskQueryMaxSize, batchOfBytes, bulkActions, clusterNodes, concurrentRequests,
    connectTimeout, dayStep, enableCustomRouting, flushInterval, indexRefreshInterval, indexReplicasNumber,
    indexShardsNumber, indexTemplateOrder, keyStorePass, keyStorePath, logicSharding, metadataQueryMaxSize, namespace,
    numHttpClientThread, oapAnalyzer, oapLogAnalyzer, password, pprofTaskQueryMaxSize, profileDataQueryBatchSize,
    profileTaskQueryMaxSize, protocol, responseTimeout, resultWindowMaxSize, scrollingBatchSize, secretsManagementFile,
    segmentQueryMaxSize, socketTimeout, specificIndexSettings, superDatasetDayStep, superDatasetIndexReplicasNumber,
    superDatasetIndexShardsFactor, trustStorePass, trustStorePath, user]
  h2: [asyncBatchPersistentPoolSize, driver, maxSizeOfArrayColumn, maxSizeOfBatchSql, metadataQueryMaxSize,
    numOfSearchableValuesPerTag, properties, url, user]
  influxdb: [actions, batchEnabled, connectionResponseFormat, database, duration, fetchTaskLogMaxSize, password, url,
    user]
  iotdb: [fetchTaskLogMaxSize, host, password, rpcPort, sessionPoolSize, storageGroup, username]
  mysql: [asyncBatchPersistentPoolSize, maxSizeOfArrayColumn, maxSizeOfBatchSql, metadataQueryMaxSize,
    numOfSearchableValuesPerTag, properties]
  mysql-sharding: [asyncBatchPersistentPoolSize, dataSources, maxSizeOfBatchSql, metadataQueryMaxSize, properties]
  postgresql: [asyncBatchPersistentPoolSize, maxSizeOfArrayColumn, maxSizeOfBatchSql, metadataQueryMaxSize,
    numOfSearchableValuesPerTag, properties]
  tidb: [asyncBatchPersistentPoolSize, maxSizeOfArrayColumn, maxSizeOfBatchSql, metadataQueryMaxSize,
    numOfSearchableValuesPerTag, properties]
  zipkin-elasticsearch: [advanced, bulkActions, clusterNodes, concurrentRequests, dayStep, flushInterval,
    indexReplicasNumber, indexShardsNumber, metadataQueryMaxSize, namespace, oapAnalyzer, oapLogAnalyzer, password,
    profileTaskQueryMaxSize, protocol, resultWindowMaxSize, secretsManagementFile, segmentQueryMaxSize,
    superDatasetDayStep, superDatasetIndexReplicasNumber, superDatasetIndexShardsFactor, trustStorePass, trustStorePath,
    user]
telemetry:
  none: []
  prometheus: [host, port, sslCertChainPath, sslEnabled, sslKeyPath]
traceQL:
  default: [enableDatasourceSkywalking, enableDatasourceZipkin, lookback, restAcceptQueueSize,
    restContextPathSkywalking, restContextPathZipkin, restHost, restIdleTimeOut, restPort,
    skywalkingTracesListResultTags, zipkinTracesListResultTags]
