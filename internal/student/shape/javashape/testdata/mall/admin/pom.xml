<project><artifactId>admin</artifactId></project>
