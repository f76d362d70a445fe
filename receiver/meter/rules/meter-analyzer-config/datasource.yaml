# Connection pools, as the Java agent's plugins report them.
metricPrefix: meter
expSuffix: instance(['service'], ['instance'], Layer.GENERAL)
metricsRules:
  - name: datasource
    exp: datasource.sum(['service', 'instance', 'name', 'status'])
