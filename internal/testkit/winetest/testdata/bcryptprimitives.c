// Go's runtime needs this one function of Windows', which Wine 8 lacks.
#include <windows.h>

BOOLEAN NTAPI SystemFunction036(void *buffer, ULONG length);

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *buffer, SIZE_T length) {
	return SystemFunction036(buffer, (ULONG)length);
}
