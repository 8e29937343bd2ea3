@echo off
rem Runs the tests, setting them up first if need be. Arguments go to pytest.
setlocal
cd /d "%~dp0"
call scripts\prepare.cmd test
if %errorlevel% neq 0 exit /b %errorlevel%
rem The tests' own files are UTF-8, and pytest-xdist needs it where a path is not ASCII.
set PYTHONUTF8=1
set defaults=
if "%~1"=="" set defaults=--numprocesses=auto --maxprocesses=4 -m "not browser and not slow and not platform"
.venv\Scripts\python.exe -m pytest %defaults% %*
