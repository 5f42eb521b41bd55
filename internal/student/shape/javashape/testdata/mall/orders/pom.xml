<project><artifactId>orders</artifactId><dependencies><dependency><artifactId>mall-common</artifactId></dependency></dependencies></project>
