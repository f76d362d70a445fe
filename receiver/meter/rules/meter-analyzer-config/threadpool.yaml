# Thread pools, as the Java agent's plugins report them.
metricPrefix: meter
expSuffix: instance(['service'], ['instance'], Layer.GENERAL)
metricsRules:
  - name: thread_pool
    exp: thread_pool.avg(['service', 'instance', 'pool_name', 'metric_type'])
