# Spring Boot's Micrometer meters. Those with several series, such as one for each memory pool, are added up.
metricPrefix: meter
expSuffix: instance(['service'], ['instance'], Layer.GENERAL)
metricsRules:
  # Requests.
  - name: http_server_requests_count
    exp: http_server_requests_count.increase('PT1M')
  - name: http_server_requests_duration
    exp: http_server_requests_sum.increase('PT1M')

  # Sessions and connections.
  - name: tomcat_sessions_active_current
    exp: tomcat_sessions_active_current
  - name: tomcat_sessions_active_max
    exp: tomcat_sessions_active_max
  - name: tomcat_sessions_rejected
    exp: tomcat_sessions_rejected.increase('PT1M')
  - name: jdbc_connections_active
    exp: jdbc_connections_active
  - name: jdbc_connections_idle
    exp: jdbc_connections_idle
  - name: jdbc_connections_max
    exp: jdbc_connections_max

  # The JVM. A memory pool without a limit reports -1.
  - name: jvm_memory_used
    exp: jvm_memory_used
  - name: jvm_memory_committed
    exp: jvm_memory_committed
  - name: jvm_memory_max
    exp: jvm_memory_max.valueGreaterEqual(0)
  - name: jvm_gc_pause_count
    exp: jvm_gc_pause_count.increase('PT1M')
  - name: jvm_gc_pause_duration
    exp: jvm_gc_pause_sum.increase('PT1M')
  - name: jvm_threads_live
    exp: jvm_threads_live
  - name: jvm_threads_daemon
    exp: jvm_threads_daemon
  - name: jvm_threads_peak
    exp: jvm_threads_peak
  - name: jvm_classes_loaded
    exp: jvm_classes_loaded
  - name: jvm_classes_unloaded
    exp: jvm_classes_unloaded.increase('PT1M')

  # The process and its host. CPU usage is in percent.
  - name: process_cpu_usage
    exp: process_cpu_usage * 100
  - name: system_cpu_usage
    exp: system_cpu_usage * 100
  - name: system_load_average_1m
    exp: system_load_average_1m
  - name: process_files_open
    exp: process_files_open
  - name: process_files_max
    exp: process_files_max
