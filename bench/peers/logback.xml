<!-- The peers log nothing, so that logging is no part of their cost. -->
<configuration>
  <root level="OFF"/>
</configuration>
