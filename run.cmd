@echo off
rem Runs unshuffle from this checkout, setting it up first if need be.
call "%~dp0scripts\prepare.cmd" base
if %errorlevel% neq 0 exit /b %errorlevel%
"%~dp0.venv\Scripts\python.exe" -P -m unshuffle %*
