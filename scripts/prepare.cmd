@echo off
rem Makes sure that .venv holds a build of today's sources, and the extras named by the argument.
setlocal
cd /d "%~dp0.."
if not exist .venv\Scripts\python.exe goto install
.venv\Scripts\python.exe -IS scripts\stamps.py %1
if %errorlevel% equ 0 exit /b 0

:install
rem Without Python, Windows has a python.exe that only advertises its store.
rem pyenv-win's python is a batch file, which would never return without call.
if not defined PYTHON call python -c "" >nul 2>nul && set "PYTHON=python"
if not defined PYTHON py -c "" >nul 2>nul && set "PYTHON=py"
if not defined PYTHON goto missing
set "PYTHON=%PYTHON:"=%"
call "%PYTHON%" -B scripts\install.py %1 1>&2 <nul
exit /b %errorlevel%

:missing
echo unshuffle needs Python 3.11 or later. Install it, or set PYTHON to its path. 1>&2
exit /b 1
