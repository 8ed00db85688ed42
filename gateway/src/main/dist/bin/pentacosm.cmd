@echo off
rem Runs Pentacosm on the Java in JAVA_HOME, or else on the PATH. JAVA_OPTS adds JVM options.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -Dfile.encoding=UTF-8 %JAVA_OPTS% -cp "%~dp0..\lib\*" io.pentacosm.gateway.Main %*
exit /b %ERRORLEVEL%
