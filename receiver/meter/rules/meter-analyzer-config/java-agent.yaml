# The Java agent's meters about itself.
metricPrefix: meter_java_agent
expSuffix: instance(['service'], ['instance'], Layer.SO11Y_JAVA_AGENT)
metricsRules:
  # Contexts that were begun, ended or perhaps leaked.
  - name: created_tracing_context_count
    exp: created_tracing_context_counter.sum(['service', 'instance', 'created_by']).increase('PT1M')
  - name: created_ignored_context_count
    exp: created_ignored_context_counter.sum(['service', 'instance', 'created_by']).increase('PT1M')
  - name: finished_tracing_context_count
    exp: finished_tracing_context_counter.sum(['service', 'instance']).increase('PT1M')
  - name: finished_ignored_context_count
    exp: finished_ignored_context_counter.sum(['service', 'instance']).increase('PT1M')
  - name: possible_leaked_context_count
    exp: possible_leaked_context_counter.sum(['service', 'instance', 'source']).increase('PT1M')

  # The plugins' failures and cost.
  - name: interceptor_error_count
    exp: interceptor_error_counter.sum(['service', 'instance', 'plugin_name', 'inter_type']).increase('PT1M')
  - name: tracing_context_execution_time_percentile
    exp: tracing_context_performance.sum(['service', 'instance', 'le']).histogram().histogram_percentile([50, 75, 90, 95, 99])
