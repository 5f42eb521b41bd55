<project><artifactId>mall-common</artifactId></project>
