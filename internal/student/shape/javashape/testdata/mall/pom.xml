<project><artifactId>mall</artifactId></project>
