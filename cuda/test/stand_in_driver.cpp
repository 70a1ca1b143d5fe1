// A stand-in for libcuda.so.1, for tests on machines with no GPU. Unmodified JCuda calls it, and it runs the real
// kernel source on the host. It tests the binding, the layouts, the kernels' logic and the error paths. It is no GPU:
// it says nothing about the PTX's own arithmetic, about overlap or about speed.
//
// It is strict where a real driver would fail obscurely: a call needs a current context, memory belongs to one device,
// copies must stay inside an allocation and use pinned memory, and a kernel that writes past its buffers fails.
//
// STAND_IN_DEVICES         the number of devices (1)
// STAND_IN_MEMORY          the bytes of each (1 GiB)
// STAND_IN_LARGEST_BLOCK   larger allocations fail although the memory is reported free
// STAND_IN_FAILED_LAUNCH   the launch with this number, from 1, fails
// STAND_IN_POISONED_LAUNCH that launch and every later call fail, as after an illegal address
#include <dlfcn.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <string>

#include "host.h"
// After host.h, which defines what CUDA would.
#include "../launch.cuh"

thread_local Index blockIdx, blockDim, threadIdx;

namespace {

enum Result {
  SUCCESS = 0,
  INVALID_VALUE = 1,
  OUT_OF_MEMORY = 2,
  NO_DEVICE = 100,
  INVALID_DEVICE = 101,
  INVALID_CONTEXT = 201,
  INVALID_PTX = 218,
  NOT_FOUND = 500,
  ILLEGAL_ADDRESS = 700,
  LAUNCH_OUT_OF_RESOURCES = 701,
};

constexpr size_t GUARD_BYTES = 4096;
constexpr char UNWRITTEN = char(0xA5);
constexpr int HOST = -1;

struct Context {
  int device;
};

struct Block {
  size_t bytes;
  int device;
};

std::mutex lock;
std::map<char*, Block> blocks;
Context contexts[16];
std::atomic<long> launches;
std::atomic<bool> poisoned;
thread_local Context* current;

long setting(const char* name, long fallback) {
  const char* text = getenv(name);
  return text ? atol(text) : fallback;
}

int devices() { return setting("STAND_IN_DEVICES", 1); }

size_t total_bytes() { return setting("STAND_IN_MEMORY", 1L << 30); }

size_t free_bytes(int device) {
  const std::lock_guard<std::mutex> held(lock);
  size_t used = 0;
  for (const auto& [start, block] : blocks) used += block.device == device ? block.bytes : 0;
  return total_bytes() - std::min(used, total_bytes());
}

Result ready() { return poisoned ? ILLEGAL_ADDRESS : current ? SUCCESS : INVALID_CONTEXT; }

char* allocate(size_t bytes, int device) {
  char* start = static_cast<char*>(malloc(bytes + GUARD_BYTES));
  memset(start, UNWRITTEN, bytes + GUARD_BYTES);
  const std::lock_guard<std::mutex> held(lock);
  blocks[start] = {bytes, device};
  return start;
}

Result release(char* start, int device) {
  const std::lock_guard<std::mutex> held(lock);
  const auto found = blocks.find(start);
  if (found == blocks.end() || found->second.device != device) return INVALID_VALUE;
  blocks.erase(found);
  free(start);
  return SUCCESS;
}

// Whether the bytes lie in one allocation of the device, and nothing has been written past its end.
bool is_sound(const void* address, size_t bytes, int device) {
  char* first = static_cast<char*>(const_cast<void*>(address));
  const std::lock_guard<std::mutex> held(lock);
  auto found = blocks.upper_bound(first);
  if (found == blocks.begin()) return false;
  const auto& [start, block] = *--found;
  char* end = start + block.bytes;
  return block.device == device && first + bytes <= end &&
         std::all_of(end, end + GUARD_BYTES, [](char c) { return c == UNWRITTEN; });
}

Result copy(void* to, int to_device, const void* from, int from_device, size_t bytes) {
  if (!is_sound(to, bytes, to_device) || !is_sound(from, bytes, from_device)) return INVALID_VALUE;
  memcpy(to, from, bytes);
  return SUCCESS;
}

Result give_handle(void** handle) {
  *handle = current;
  return ready();
}

// A stream or an event is the context that made it.
Result check_handle(void* handle) { return ready() ? ready() : handle == current ? SUCCESS : INVALID_CONTEXT; }

}  // namespace

extern "C" {

Result cuInit(unsigned) { return devices() > 0 ? SUCCESS : NO_DEVICE; }

Result cuDriverGetVersion(int* version) {
  *version = setting("STAND_IN_VERSION", 12000);
  return SUCCESS;
}

Result cuDeviceGetCount(int* count) {
  *count = devices();
  return SUCCESS;
}

Result cuDeviceGet(int* device, int ordinal) {
  *device = ordinal;
  return ordinal >= 0 && ordinal < devices() ? SUCCESS : INVALID_DEVICE;
}

Result cuDeviceGetName(char* name, int length, int) {
  snprintf(name, length, "stand-in driver, no GPU");
  return SUCCESS;
}

Result cuDeviceGetAttribute(int* value, int attribute, int) {
  constexpr int MULTIPROCESSORS = 16, WATCHDOG = 17, CAPABILITY_MAJOR = 75;
  const std::map<int, int> known{{MULTIPROCESSORS, 4}, {WATCHDOG, 0}, {CAPABILITY_MAJOR, 7}};
  if (!known.count(attribute)) return INVALID_VALUE;
  *value = known.at(attribute);
  return SUCCESS;
}

Result cuDevicePrimaryCtxRetain(Context** context, int device) {
  contexts[device].device = device;
  *context = &contexts[device];
  return SUCCESS;
}

Result cuCtxSetCurrent(Context* context) {
  current = context;
  return SUCCESS;
}

Result cuModuleLoadData(std::string** module, const char* image) {
  if (ready()) return ready();
  // The text must end where the PTX does: JCuda adds no NUL of its own.
  const std::string text(image);
  const size_t last = text.find_last_not_of('\n');
  if (text.find("\n.version ") == std::string::npos || text[last] != '}') return INVALID_PTX;
  *module = new std::string(text);
  return SUCCESS;
}

Result cuModuleGetFunction(void** function, const std::string* module, const char* name) {
  if (module->find(std::string(".entry ") + name + "(") == std::string::npos) return NOT_FOUND;
  Dl_info self;
  dladdr(reinterpret_cast<void*>(&free_bytes), &self);
  *function = dlsym(dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD), name);
  return *function ? ready() : NOT_FOUND;
}

Result cuMemGetInfo_v2(size_t* free, size_t* total) {
  if (ready()) return ready();
  *free = free_bytes(current->device);
  *total = total_bytes();
  return SUCCESS;
}

Result cuMemAlloc_v2(char** address, size_t bytes) {
  if (ready()) return ready();
  if (bytes == 0) return INVALID_VALUE;
  if (bytes > free_bytes(current->device) || bytes > size_t(setting("STAND_IN_LARGEST_BLOCK", -1)))
    return OUT_OF_MEMORY;
  *address = allocate(bytes, current->device);
  return SUCCESS;
}

Result cuMemFree_v2(char* address) { return ready() ? ready() : release(address, current->device); }

Result cuMemHostAlloc(char** address, size_t bytes, unsigned) {
  if (ready()) return ready();
  *address = allocate(bytes, HOST);
  return SUCCESS;
}

Result cuMemFreeHost(char* address) { return ready() ? ready() : release(address, HOST); }

Result cuMemcpyHtoDAsync_v2(void* to, const void* from, size_t bytes, void* stream) {
  return check_handle(stream) ? check_handle(stream) : copy(to, current->device, from, HOST, bytes);
}

Result cuMemcpyDtoHAsync_v2(void* to, const void* from, size_t bytes, void* stream) {
  return check_handle(stream) ? check_handle(stream) : copy(to, HOST, from, current->device, bytes);
}

Result cuStreamCreate(void** stream, unsigned) { return give_handle(stream); }

Result cuEventCreate(void** event, unsigned) { return give_handle(event); }

Result cuEventRecord(void*, void* stream) { return check_handle(stream); }

Result cuEventSynchronize(void* event) { return check_handle(event); }

Result cuLaunchKernel(void (*kernel)(Launch), unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                      unsigned block_y, unsigned block_z, unsigned, void* stream, void** arguments, void**) {
  if (check_handle(stream)) return check_handle(stream);
  if (grid_x == 0 || block_x > BLOCK_THREADS || grid_y * grid_z * block_y * block_z != 1) return INVALID_VALUE;
  const long number = ++launches;
  if (number == setting("STAND_IN_FAILED_LAUNCH", 0)) return LAUNCH_OUT_OF_RESOURCES;
  if (number == setting("STAND_IN_POISONED_LAUNCH", 0)) poisoned = true;

  const Launch launch = *static_cast<const Launch*>(arguments[0]);
  const auto buffers_are_sound = [&] {
    const int device = current->device;
    return is_sound(launch.layout, 4, device) && is_sound(launch.tables, 8, device) &&
           is_sound(launch.results, 8, device) && is_sound(launch.unfinished, 4, device) &&
           (!launch.saved || is_sound(launch.saved, 4L * SAVED_WORDS * launch.bodies, device));
  };
  if (!buffers_are_sound()) return INVALID_VALUE;
  blockDim.x = block_x;
  for (blockIdx.x = 0; blockIdx.x < grid_x; blockIdx.x++)
    for (threadIdx.x = 0; threadIdx.x < block_x; threadIdx.x++) kernel(launch);
  return buffers_are_sound() ? ready() : ILLEGAL_ADDRESS;
}

}  // extern "C"
