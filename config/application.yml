# Every setting and its default. Your own application.yml needs only the keys that differ.
# ${NAME:default} is the environment variable NAME if it is set, and the default otherwise.
# A selector chooses the provider of its module; "-" turns the module off.

core:
  selector: ${SW_CORE:default}
  default:
    # HTTP: queries, and agents that report over HTTP. 0.0.0.0 listens on every interface.
    restHost: ${SW_CORE_REST_HOST:127.0.0.1}
    restPort: ${SW_CORE_REST_PORT:12800}
    restContextPath: ${SW_CORE_REST_CONTEXT_PATH:/}
    restIdleTimeOut: ${SW_CORE_REST_IDLE_TIMEOUT:30000} # ms; 0 is no limit
    httpMaxRequestHeaderSize: ${SW_CORE_HTTP_MAX_REQUEST_HEADER_SIZE:8192} # bytes

    # Who may query. Once restHost is beyond loopback, both credentials are generated if neither is set.
    readCredential: ${SW_CORE_READ_CREDENTIAL:""}
    adminCredential: ${SW_CORE_ADMIN_CREDENTIAL:""}
    # Lets anyone who reaches the port read, unless readCredential is set.
    allowAnonymousQueries: ${SW_CORE_ALLOW_ANONYMOUS_QUERIES:false}
    # Host names, besides localhost, under which browsers reach the server through a proxy; comma-separated.
    trustedHosts: ${SW_CORE_TRUSTED_HOSTS:""}

    # gRPC: agents.
    gRPCHost: ${SW_CORE_GRPC_HOST:127.0.0.1}
    gRPCPort: ${SW_CORE_GRPC_PORT:11800}
    # Bytes in a gRPC message or an HTTP body, after decompression; 0 is no limit.
    maxMessageSize: ${SW_CORE_GRPC_MAX_MESSAGE_SIZE:52428800}
    maxConcurrentCallsPerConnection: ${SW_CORE_GRPC_MAX_CONCURRENT_CALL:0} # 0 is no limit
    gRPCSslEnabled: ${SW_CORE_GRPC_SSL_ENABLED:false}
    gRPCSslKeyPath: ${SW_CORE_GRPC_SSL_KEY_PATH:""} # PEM
    gRPCSslCertChainPath: ${SW_CORE_GRPC_SSL_CERT_CHAIN_PATH:""} # PEM
    # For verifying other nodes, so a single node does not read it. This port never asks agents for a certificate.
    gRPCSslTrustedCAPath: ${SW_CORE_GRPC_SSL_TRUSTED_CA_PATH:""}

    # Roll-ups kept beside the minute rows; [] for none.
    downsampling: [Hour, Day]
    recordDataTTL: ${SW_CORE_RECORD_DATA_TTL:3} # days that traces and other records are kept
    metricsDataTTL: ${SW_CORE_METRICS_DATA_TTL:7} # days that metrics and the inventory are kept
    enableDataKeeperExecutor: ${SW_CORE_ENABLE_DATA_KEEPER_EXECUTOR:true} # false deletes nothing
    dataKeeperExecutePeriod: ${SW_CORE_DATA_KEEPER_EXECUTE_PERIOD:5} # minutes between deletions

    # Longer names are cut, which changes their IDs. SkyWalking's limits are 70, 70 and 150.
    serviceNameMaxLength: ${SW_SERVICE_NAME_MAX_LENGTH:512}
    instanceNameMaxLength: ${SW_INSTANCE_NAME_MAX_LENGTH:512}
    endpointNameMaxLength: ${SW_ENDPOINT_NAME_MAX_LENGTH:512}
    maxHttpUrisNumberPerService: ${SW_CORE_MAX_HTTP_URIS_NUMBER_PER_SVR:3000}
    # Groups endpoints by the definitions in the folder openapi-definitions.
    enableEndpointNameGroupingByOpenapi: ${SW_CORE_ENABLE_ENDPOINT_NAME_GROUPING_BY_OPENAPI:true}
    serviceCacheRefreshInterval: ${SW_SERVICE_CACHE_REFRESH_INTERVAL:10} # seconds
    # The most tag keys and values that a UI is offered for completion.
    autocompleteTagKeysQueryMaxSize: ${SW_AUTOCOMPLETE_TAG_KEYS_QUERY_MAX_SIZE:100}
    autocompleteTagValuesQueryMaxSize: ${SW_AUTOCOMPLETE_TAG_VALUES_QUERY_MAX_SIZE:100}

    # What agents send waits here until it is stored. At the size limit they are slowed down.
    journalPath: ${SW_CORE_JOURNAL_PATH:./data/journal}
    journalMaxSizeMiB: ${SW_CORE_JOURNAL_MAX_SIZE_MIB:4096}
    # If not empty, the Go code generated for the OAL rules is written out at start-up.
    oalEngineDebug: ${SW_OAL_ENGINE_DEBUG:""}

# Standalone nodes do not talk to each other, but can share an Elasticsearch.
cluster:
  selector: ${SW_CLUSTER:standalone}
  standalone:

storage:
  selector: ${SW_STORAGE:embedded}
  embedded:
    path: ${SW_STORAGE_EMBEDDED_PATH:./data}
  # Elasticsearch 8 or OpenSearch 2.
  elasticsearch:
    namespace: ${SW_NAMESPACE:""} # starts the name of every index
    clusterNodes: ${SW_STORAGE_ES_CLUSTER_NODES:localhost:9200} # host:port, comma-separated
    protocol: ${SW_STORAGE_ES_HTTP_PROTOCOL:http} # or https
    user: ${SW_ES_USER:""}
    password: ${SW_ES_PASSWORD:""}
    apiKey: ${SW_ES_API_KEY:""} # in its encoded form, in place of user and password
    # Java properties that replace user, password, apiKey, trustStorePass and keyStorePass.
    secretsManagementFile: ${SW_ES_SECRETS_MANAGEMENT_FILE:""}
    # The authorities to trust, and a client certificate with its key: PEM, PKCS #12 or JKS.
    trustStorePath: ${SW_STORAGE_ES_SSL_JKS_PATH:""}
    trustStorePass: ${SW_STORAGE_ES_SSL_JKS_PASS:""}
    keyStorePath: ${SW_STORAGE_ES_SSL_KEY_STORE_PATH:""}
    keyStorePass: ${SW_STORAGE_ES_SSL_KEY_STORE_PASS:""}
    connectTimeout: ${SW_STORAGE_ES_CONNECT_TIMEOUT:3000} # ms
    socketTimeout: ${SW_STORAGE_ES_SOCKET_TIMEOUT:30000} # ms that a write may take
    responseTimeout: ${SW_STORAGE_ES_RESPONSE_TIMEOUT:15000} # ms that a read may take; 0 is as for writes
    # For new indices. There are never more replicas than other nodes. The super dataset is traces and logs.
    indexShardsNumber: ${SW_STORAGE_ES_INDEX_SHARDS_NUMBER:1}
    indexReplicasNumber: ${SW_STORAGE_ES_INDEX_REPLICAS_NUMBER:1}
    superDatasetIndexShardsFactor: ${SW_STORAGE_ES_SUPER_DATASET_INDEX_SHARDS_FACTOR:1}
    superDatasetIndexReplicasNumber: ${SW_STORAGE_ES_SUPER_DATASET_INDEX_REPLICAS_NUMBER:1}
    # The most documents and bytes in a bulk request, and the most such requests at once.
    bulkActions: ${SW_STORAGE_ES_BULK_ACTIONS:5000}
    batchOfBytes: ${SW_STORAGE_ES_BATCH_OF_BYTES:10485760}
    concurrentRequests: ${SW_STORAGE_ES_CONCURRENT_REQUESTS:2}
    flushInterval: ${SW_STORAGE_ES_FLUSH_INTERVAL:5} # seconds that data gathers before it is stored
  # Loses everything at exit.
  memory:

# The agents' token, and ports of their own. With port 0 they use the core's port and its settings.
receiver-sharing-server:
  selector: ${SW_RECEIVER_SHARING_SERVER:default}
  default:
    authentication: ${SW_AUTHENTICATION:""} # required over gRPC and HTTP if set
    restHost: ${SW_RECEIVER_SHARING_REST_HOST:""} # empty follows the core's
    restPort: ${SW_RECEIVER_SHARING_REST_PORT:0}
    restContextPath: ${SW_RECEIVER_SHARING_REST_CONTEXT_PATH:/}
    gRPCHost: ${SW_RECEIVER_GRPC_HOST:""} # empty follows the core's
    gRPCPort: ${SW_RECEIVER_GRPC_PORT:0}
    maxMessageSize: ${SW_RECEIVER_GRPC_MAX_MESSAGE_SIZE:52428800}
    maxConcurrentCallsPerConnection: ${SW_RECEIVER_GRPC_MAX_CONCURRENT_CALL:0}
    gRPCSslEnabled: ${SW_RECEIVER_GRPC_SSL_ENABLED:false}
    gRPCSslKeyPath: ${SW_RECEIVER_GRPC_SSL_KEY_PATH:""}
    gRPCSslCertChainPath: ${SW_RECEIVER_GRPC_SSL_CERT_CHAIN_PATH:""}
    # If set, agents must show a certificate that one of these authorities signed.
    gRPCSslTrustedCAsPath: ${SW_RECEIVER_GRPC_SSL_TRUSTED_CAS_PATH:""}

agent-analyzer:
  selector: ${SW_AGENT_ANALYZER:default}
  default:
    # Sampling limits the segments that are stored; metrics count them all.
    traceSamplingPolicySettingsFile: ${SW_TRACE_SAMPLING_POLICY_SETTINGS_FILE:trace-sampling-policy-settings.yml}
    forceSampleErrorSegment: ${SW_FORCE_SAMPLE_ERROR_SEGMENT:true}
    # Which spans make a segment an error: FROM_SPAN_STATUS (any), FROM_ENTRY_SPAN or FROM_FIRST_SPAN.
    segmentStatusAnalysisStrategy: ${SW_SEGMENT_STATUS_ANALYSIS_STRATEGY:FROM_SPAN_STATUS}
    # Milliseconds, by type of database or cache.
    slowDBAccessThreshold: ${SW_SLOW_DB_THRESHOLD:default:200,mongodb:100}
    slowCacheReadThreshold: ${SW_SLOW_CACHE_SLOW_READ_THRESHOLD:default:20,redis:10}
    slowCacheWriteThreshold: ${SW_SLOW_CACHE_SLOW_WRITE_THRESHOLD:default:20,redis:10}
    # Component IDs of proxies that cannot tell the real address of their upstream.
    noUpstreamRealAddressAgents: ${SW_NO_UPSTREAM_REAL_ADDRESS:6000,9000}
    # MAL files, built in or in the folder meter-analyzer-config.
    meterAnalyzerActiveFiles: ${SW_METER_ANALYZER_ACTIVE_FILES:datasource,threadpool,go-runtime,python-runtime,nodejs-runtime,java-agent,go-agent}

# Trace segments.
receiver-trace:
  selector: ${SW_RECEIVER_TRACE:default}
  default:

# Instance properties and heartbeats.
receiver-register:
  selector: ${SW_RECEIVER_REGISTER:default}
  default:

# The JVM's metrics.
receiver-jvm:
  selector: ${SW_RECEIVER_JVM:default}
  default:

# The .NET runtime's metrics.
receiver-clr:
  selector: ${SW_RECEIVER_CLR:default}
  default:

# Agents' meters, which MAL rules turn into metrics.
receiver-meter:
  selector: ${SW_RECEIVER_METER:default}
  default:

# Logs.
receiver-log:
  selector: ${SW_RECEIVER_LOG:default}
  default:

# Events, and those attached to spans.
receiver-event:
  selector: ${SW_RECEIVER_EVENT:default}
  default:

# Page views, timings and errors from browsers.
receiver-browser:
  selector: ${SW_RECEIVER_BROWSER:default}
  default:
    sampleRate: ${SW_RECEIVER_BROWSER_SAMPLE_RATE:10000} # error logs stored, out of 10000; metrics count them all
    # Origins whose pages may report, such as https://shop.example; comma-separated, or * for all.
    allowedOrigins: ${SW_RECEIVER_BROWSER_ALLOWED_ORIGINS:""}
    # Exempts those pages from the agents' token, and with them anyone who writes such an Origin header.
    skipToken: ${SW_RECEIVER_BROWSER_SKIP_TOKEN:false}

# Calls that mesh proxies report.
service-mesh:
  selector: ${SW_SERVICE_MESH:default}
  default:

# Trace profiling: tasks out, thread snapshots in.
receiver-profile:
  selector: ${SW_RECEIVER_PROFILE:default}
  default:

# Settings that agents poll for, from agent-configurations.yml.
configuration-discovery:
  selector: ${SW_CONFIGURATION_DISCOVERY:default}
  default:
    disableMessageDigest: ${SW_DISABLE_MESSAGE_DIGEST:false} # true sends the settings with every poll

# The /status and /debugging paths.
status-query:
  selector: ${SW_STATUS_QUERY:default}
  default:

query:
  selector: ${SW_QUERY:graphql}
  graphql:
    maxQueryComplexity: ${SW_QUERY_MAX_QUERY_COMPLEXITY:3000} # fields in one query
    # Lets administrators add, change and disable dashboards.
    enableUpdateUITemplate: ${SW_ENABLE_UPDATE_UI_TEMPLATE:false}
