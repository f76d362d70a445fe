# The components that SkyWalking's agents report, in the format of a user's component-libraries.yml.
# The IDs and names are part of the agents' protocol. The priority is 50 unless given.

# Java and shared
Unknown: {id: 0, priority: 0}
Tomcat: {id: 1}
HttpClient: {id: 2}
Dubbo: {id: 3}
H2: {id: 4}
Mysql: {id: 5}
ORACLE: {id: 6}
Redis: {id: 7}
Motan: {id: 8}
MongoDB: {id: 9}
Resin: {id: 10}
Feign: {id: 11}
OKHttp: {id: 12}
SpringRestTemplate: {id: 13}
SpringMVC: {id: 14, priority: 60}
Struts2: {id: 15, priority: 60}
NutzMVC: {id: 16}
NutzHttp: {id: 17}
JettyClient: {id: 18}
JettyServer: {id: 19}
Memcached: {id: 20}
ShardingJDBC: {id: 21}
PostgreSQL: {id: 22}
GRPC: {id: 23}
ElasticJob: {id: 24}
RocketMQ: {id: 25}
httpasyncclient: {id: 26}
Kafka: {id: 27}
ServiceComb: {id: 28}
Hystrix: {id: 29}
Jedis: {id: 30}
SQLite: {id: 31}
h2-jdbc-driver: {id: 32}
mysql-connector-java: {id: 33}
ojdbc: {id: 34}
Spymemcached: {id: 35}
Xmemcached: {id: 36}
postgresql-jdbc-driver: {id: 37}
rocketMQ-producer: {id: 38}
rocketMQ-consumer: {id: 39}
kafka-producer: {id: 40}
kafka-consumer: {id: 41}
mongodb-driver: {id: 42}
SOFARPC: {id: 43}
ActiveMQ: {id: 44}
activemq-producer: {id: 45}
activemq-consumer: {id: 46}
Elasticsearch: {id: 47}
transport-client: {id: 48}
http: {id: 49, priority: 45}
rpc: {id: 50, priority: 20}
RabbitMQ: {id: 51}
rabbitmq-producer: {id: 52}
rabbitmq-consumer: {id: 53}
Canal: {id: 54}
Gson: {id: 55}
Redisson: {id: 56}
Lettuce: {id: 57}
Zookeeper: {id: 58}
Vertx: {id: 59}
ShardingSphere: {id: 60}
spring-cloud-gateway: {id: 61}
RESTEasy: {id: 62}
SolrJ: {id: 63}
Solr: {id: 64}
SpringAsync: {id: 65}
JdkHttp: {id: 66}
spring-webflux: {id: 67}
Play: {id: 68}
cassandra-java-driver: {id: 69}
Cassandra: {id: 70}
Light4J: {id: 71}
Pulsar: {id: 72}
pulsar-producer: {id: 73}
pulsar-consumer: {id: 74}
Ehcache: {id: 75}
SocketIO: {id: 76}
rest-high-level-client: {id: 77}
spring-tx: {id: 78}
Armeria: {id: 79}
JdkThreading: {id: 80}
KotlinCoroutine: {id: 81}
AvroServer: {id: 82}
AvroClient: {id: 83}
Undertow: {id: 84}
Finagle: {id: 85}
Mariadb: {id: 86}
mariadb-jdbc: {id: 87}
quasar: {id: 88}
InfluxDB: {id: 89}
influxdb-java: {id: 90}
brpc-java: {id: 91}
GraphQL: {id: 92}
spring-annotation: {id: 93}
HBase: {id: 94}
spring-kafka-consumer: {id: 95}
SpringScheduled: {id: 96}
quartz-scheduler: {id: 97}
xxl-job: {id: 98}
spring-webflux-webclient: {id: 99}
thrift-server: {id: 100}
thrift-client: {id: 101}
AsyncHttpClient: {id: 102}
dbcp: {id: 103}
mssql-jdbc-driver: {id: 104}
Apache-CXF: {id: 105}
dolphinscheduler: {id: 106}
JsonRpc: {id: 107}
seata: {id: 108}
MyBatis: {id: 109}
tcp: {id: 110, priority: 10}
AzureHttpTrigger: {id: 111}
Neo4j: {id: 112}
Sentinel: {id: 113}
GuavaCache: {id: 114}
AlibabaDruid: {id: 115}
HikariCP: {id: 116}
Fastjson: {id: 117}
Jackson: {id: 118}
ClickHouse-jdbc-driver: {id: 119}
ClickHouse: {id: 120}
Apache-Kylin-jdbc-driver: {id: 121}
Apache-Kylin: {id: 122}
GuavaEventBus: {id: 123}
AWSLambdaTrigger: {id: 124}
AWSLambdaGatewayAPIHTTP: {id: 125}
AWSLambdaGatewayAPIREST: {id: 126}
Apache-ShenYu: {id: 127}
Hutool: {id: 128}
https: {id: 129, priority: 46}
tls: {id: 130, priority: 11}
Micronaut: {id: 131}
NATS: {id: 132}
Impala-jdbc-driver: {id: 133}
Impala: {id: 134}
EventMesh: {id: 135}
eventmesh-producer: {id: 136}
eventmesh-consumer: {id: 137}
AWSDynamoDB: {id: 138}
AWSSNS: {id: 139}
AWSSQS: {id: 140}
Micrometer: {id: 141}
mtls: {id: 142, priority: 12}
amqp: {id: 143, priority: 45}
amqp-producer: {id: 144}
amqp-consumer: {id: 145}
Jersey: {id: 146}
Grizzly: {id: 147}
WebSphere: {id: 148}
Aerospike: {id: 149}
Nacos: {id: 150}
Netty-http: {id: 151}
c3p0: {id: 152}
Derby-jdbc-driver: {id: 153}
Sqlite-jdbc-driver: {id: 154}
Db2-jdbc-driver: {id: 155}
Sybase-jdbc-driver: {id: 156}
OceanBase-jdbc-driver: {id: 157}
SolonMVC: {id: 158}
DNS: {id: 159}
Caffeine: {id: 160}
ThreadPerTask-executor: {id: 161}
ztunnel: {id: 162, priority: 10}
Dmdb-jdbc-driver: {id: 163}
spring-ai-unknown: {id: 164}
spring-ai-anthropic: {id: 165}
spring-ai-aws-bedrock: {id: 166}
spring-ai-azure-openai: {id: 167}
spring-ai-cohere: {id: 168}
spring-ai-deepseek: {id: 169}
spring-ai-gcp-genai: {id: 170}
spring-ai-gcp-vertex-ai: {id: 171}
spring-ai-mistral-ai: {id: 172}
spring-ai-openai: {id: 173}
spring-ai-huggingface: {id: 174}
spring-ai-minimax: {id: 175}
spring-ai-ollama: {id: 176}
spring-ai-zhipu-ai: {id: 177}
spring-ai: {id: 178}

# .NET
AspNetCore: {id: 3001}
EntityFrameworkCore: {id: 3002}
SqlClient: {id: 3003}
CAP: {id: 3004}
StackExchange.Redis: {id: 3005}
SqlServer: {id: 3006}
Npgsql: {id: 3007}
MySqlConnector: {id: 3008}
EntityFrameworkCore.InMemory: {id: 3009}
EntityFrameworkCore.SqlServer: {id: 3010}
EntityFrameworkCore.Sqlite: {id: 3011}
Pomelo.EntityFrameworkCore.MySql: {id: 3012}
Npgsql.EntityFrameworkCore.PostgreSQL: {id: 3013}
InMemoryDatabase: {id: 3014}
AspNet: {id: 3015}
SmartSql: {id: 3016}
FreeSql: {id: 3017}
FreeRedis: {id: 3018}

# Node.js
HttpServer: {id: 4001}
Express: {id: 4002}
Egg: {id: 4003}
Koa: {id: 4004}
Axios: {id: 4005}
Mongoose: {id: 4006}

# Go
ServiceCombMesher: {id: 5001}
ServiceCombServiceCenter: {id: 5002}
MOSN: {id: 5003}
GoHttpServer: {id: 5004}
GoHttpClient: {id: 5005}
Gin: {id: 5006}
Gear: {id: 5007}
GoMicroClient: {id: 5008}
GoMicroServer: {id: 5009}
Kratos: {id: 5010}
GoMysql: {id: 5012}
OpenFunction: {id: 5013}
GoRedis: {id: 5014}
Echo: {id: 5015}
Lock: {id: 5016}
GoMuxServer: {id: 5017}
Iris: {id: 5018}
GoFastHttpClient: {id: 5019}
GoFastHttpServer: {id: 5020}
Fiber: {id: 5021}
GoFrame: {id: 5022}
GoZero: {id: 5023}

# Lua
Nginx: {id: 6000}
Kong: {id: 6001}
APISIX: {id: 6002}

# Python
Python: {id: 7000}
Flask: {id: 7001}
Requests: {id: 7002}
PyMysql: {id: 7003}
Django: {id: 7004}
Tornado: {id: 7005}
Urllib3: {id: 7006}
Sanic: {id: 7007}
AioHttp: {id: 7008}
Pyramid: {id: 7009}
Psychopg: {id: 7010}
Celery: {id: 7011}
Falcon: {id: 7012}
MysqlClient: {id: 7013}
FastAPI: {id: 7014}
Bottle: {id: 7015}
AsyncPG: {id: 7016}
AIORedis: {id: 7017}
Websockets: {id: 7018}
HTTPX: {id: 7019}

# PHP
PHP: {id: 8001}
cURL: {id: 8002}
PDO: {id: 8003}
Mysqli: {id: 8004}
Yar: {id: 8005}
Predis: {id: 8006}

# C++
EnvoyProxy: {id: 9000}

# Browsers
JavaScript: {id: 10000}
ajax: {id: 10001}

# Rust
Rust: {id: 11000}

# Ruby
Ruby: {id: 12000}
Sinatra: {id: 12001}

# Generative AI
GenAI: {id: 13000}

# Client libraries, and the product that each talks to.
Component-Server-Mappings:
  Jedis: Redis
  h2-jdbc-driver: H2
  mysql-connector-java: Mysql
  Spymemcached: Memcached
  Xmemcached: Memcached
  postgresql-jdbc-driver: PostgreSQL
  rocketMQ-producer: RocketMQ
  rocketMQ-consumer: RocketMQ
  kafka-producer: Kafka
  kafka-consumer: Kafka
  mongodb-driver: MongoDB
  activemq-producer: ActiveMQ
  activemq-consumer: ActiveMQ
  transport-client: Elasticsearch
  rabbitmq-producer: RabbitMQ
  rabbitmq-consumer: RabbitMQ
  Redisson: Redis
  Lettuce: Redis
  SolrJ: Solr
  cassandra-java-driver: Cassandra
  pulsar-producer: Pulsar
  pulsar-consumer: Pulsar
  rest-high-level-client: Elasticsearch
  mariadb-jdbc: Mariadb
  influxdb-java: InfluxDB
  spring-kafka-consumer: kafka-consumer
  mssql-jdbc-driver: SqlServer
  ClickHouse-jdbc-driver: ClickHouse
  Apache-Kylin-jdbc-driver: Apache-Kylin
  Impala-jdbc-driver: Impala
  eventmesh-producer: EventMesh
  eventmesh-consumer: EventMesh
  amqp-producer: amqp
  amqp-consumer: amqp
  spring-ai-unknown: GenAI
  spring-ai-anthropic: GenAI
  spring-ai-aws-bedrock: GenAI
  spring-ai-azure-openai: GenAI
  spring-ai-cohere: GenAI
  spring-ai-deepseek: GenAI
  spring-ai-gcp-genai: GenAI
  spring-ai-gcp-vertex-ai: GenAI
  spring-ai-mistral-ai: GenAI
  spring-ai-openai: GenAI
  spring-ai-huggingface: GenAI
  spring-ai-minimax: GenAI
  spring-ai-ollama: GenAI
  spring-ai-zhipu-ai: GenAI
  SqlClient: SqlServer
  StackExchange.Redis: Redis
  Npgsql: PostgreSQL
  MySqlConnector: Mysql
  EntityFrameworkCore.InMemory: InMemoryDatabase
  EntityFrameworkCore.SqlServer: SqlServer
  EntityFrameworkCore.Sqlite: SQLite
  Pomelo.EntityFrameworkCore.MySql: Mysql
  Npgsql.EntityFrameworkCore.PostgreSQL: PostgreSQL
  FreeRedis: Redis
  GoMysql: Mysql
  GoRedis: Redis
  PyMysql: Mysql
  Psychopg: PostgreSQL
  MysqlClient: Mysql
  AsyncPG: PostgreSQL
  AIORedis: Redis
  Mysqli: Mysql
  Predis: Redis
