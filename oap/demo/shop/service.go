package shop

import (
	"fmt"
	"time"
)

// A stack is a language with its libraries, given as SkyWalking's component IDs.
type stack struct {
	language                             string
	httpServer, httpClient, mysql, redis int32
	kafkaProducer, kafkaConsumer         int32

	runtime   func(*Report, []reading) // reports the readings of one instance
	sendsLogs bool
}

func java() stack {
	return stack{
		language: "java", runtime: reportJVM, sendsLogs: true,
		httpServer: 14, httpClient: 2, mysql: 33, redis: 57, kafkaProducer: 40, kafkaConsumer: 41,
	}
}

func golang() stack {
	return stack{
		language: "go", runtime: reportMeters(goMeters), sendsLogs: true,
		httpServer: 5006, httpClient: 5005, mysql: 5012, redis: 5014,
	}
}

func nodeJS() stack {
	return stack{language: "nodejs", runtime: reportMeters(nodeJSMeters), httpServer: 4002, httpClient: 4005}
}

func python() stack {
	return stack{
		language: "python", runtime: reportMeters(pythonMeters), sendsLogs: true,
		httpServer: 7014, httpClient: 7019, mysql: 7003, redis: 7017,
	}
}

// An Instance is one process of the shop.
type Instance struct {
	Service, Name, Language, Host string
}

// address is where callers reach the instance. No two instances share one,
// since an address alias names a single instance.
func (i Instance) address() string { return i.Host + ":8080" }

type service struct {
	stack
	name      string
	instances []Instance
}

func newService(name string, s stack, replicas int) *service {
	instances := make([]Instance, replicas)
	for i := range instances {
		replica := fmt.Sprintf("%s-%d", name, i+1)
		instances[i] = Instance{Service: name, Name: replica, Language: s.language, Host: replica + ".shop.example"}
	}
	return &service{stack: s, name: name, instances: instances}
}

// An endpoint is an HTTP route or the consumer of a Kafka topic.
type endpoint struct {
	service      *service
	name         string
	method, path string        // of a route
	topic        string        // of a consumer
	overhead     time.Duration // the usual time spent outside the steps
	steps        []step
}

func (s *service) route(method, path string, overhead time.Duration, steps ...step) *endpoint {
	return &endpoint{service: s, name: method + ":" + path, method: method, path: path, overhead: overhead, steps: steps}
}

func (s *service) consumer(topic string, overhead time.Duration, steps ...step) *endpoint {
	return &endpoint{service: s, name: "Kafka/" + topic + "/Consumer", topic: topic, overhead: overhead, steps: steps}
}
