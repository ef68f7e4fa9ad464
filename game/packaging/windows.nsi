; Installs for one user, with no administrator. The records are kept elsewhere, and are never touched.
; build.py defines VERSION, APP (the folder to install) and INSTALLER (the file to write).

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 32

!include MUI2.nsh
!include FileFunc.nsh

!define PYTHON "$INSTDIR\python\pythonw.exe"
!define ICON "$INSTDIR\roarbit.ico"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Roarbit"

Name "Roarbit"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Roarbit"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"
BrandingText "Roarbit ${VERSION}"

!define MUI_ICON "${APP}/roarbit.ico"
!define MUI_UNICON "${APP}/roarbit.ico"
!define MUI_FINISHPAGE_RUN "${PYTHON}"
!define MUI_FINISHPAGE_RUN_PARAMETERS "-I -m roarbit"
!define MUI_FINISHPAGE_TEXT "Roarbit and Roarbit Clinic are in the Start menu."
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Roarbit will be removed. The children's records and recordings stay on this computer."
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be opened for writing. Removing half of one would break it.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "$INSTDIR\python\${program}"
        ClearErrors
        FileOpen $0 "$INSTDIR\python\${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL "Close Roarbit, and press Quit on Roarbit Clinic's pages. Then press Retry." /SD IDCANCEL IDRETRY +2
        Abort
    ${Loop}
!macroend

!macro RemovePython
    !insertmacro WaitUntilClosed pythonw.exe
    !insertmacro WaitUntilClosed python.exe
    RMDir /r "$INSTDIR\python"
!macroend

Section
    !insertmacro RemovePython
    SetOutPath "$INSTDIR"
    File /r "${APP}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    CreateShortcut "$SMPROGRAMS\Roarbit.lnk" "${PYTHON}" "-I -m roarbit" "${ICON}"
    CreateShortcut "$SMPROGRAMS\Roarbit Clinic.lnk" "${PYTHON}" "-I -m roarbit clinic" "${ICON}"
    CreateShortcut "$DESKTOP\Roarbit.lnk" "${PYTHON}" "-I -m roarbit" "${ICON}"

    WriteRegStr HKCU "Software\Classes\.roarbit" "" "Roarbit.File"
    WriteRegStr HKCU "Software\Classes\Roarbit.File" "" "Roarbit practice or plan"
    WriteRegStr HKCU "Software\Classes\Roarbit.File\DefaultIcon" "" "${ICON}"
    WriteRegStr HKCU "Software\Classes\Roarbit.File\shell\open\command" "" '"${PYTHON}" -I -m roarbit open "%1"'
    ${RefreshShellIcons}

    WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "Roarbit"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "${ICON}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "InstallLocation" "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\uninstall.exe"'

    ; Compiles the game and the scorer for this computer now, so that the first start is as quick as the rest.
    DetailPrint "Getting the aliens ready"
    ExecWait '"${PYTHON}" -I -c "import roarbit.play.journey, roarbit_scoring; roarbit_scoring.Scorer.load().warm_up()"'
SectionEnd

Section Uninstall
    !insertmacro RemovePython
    Delete "$INSTDIR\roarbit.cmd"
    Delete "${ICON}"
    Delete "$INSTDIR\LICENSE.txt"
    Delete "$INSTDIR\NOTICE.txt"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Roarbit.lnk"
    Delete "$SMPROGRAMS\Roarbit Clinic.lnk"
    Delete "$DESKTOP\Roarbit.lnk"
    DeleteRegKey HKCU "Software\Classes\.roarbit"
    DeleteRegKey HKCU "Software\Classes\Roarbit.File"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
