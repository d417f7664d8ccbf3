/* OpenCL has a call for each pair of places, and counts the layers of a 1D array along y. */
#include "backend/opencl/image_driver.h"

typedef struct triple {
    size_t at[3];
} triple;

static triple in_image(const yk_driver_place *image, size_t x, size_t y, size_t z)
{
    return image->kind == YK_IMAGE_1D_ARRAY ? (triple){{x, z, y}} : (triple){{x, y, z}};
}

static triple origin_of(const yk_driver_place *place)
{
    return in_image(place, place->origin.x, place->origin.y, place->origin.z);
}

static triple linear_origin_of(const yk_driver_place *place)
{
    size_t in_slice = place->offset % place->pitch.slice;
    return (triple){{in_slice % place->pitch.row, in_slice / place->pitch.row,
                     place->offset / place->pitch.slice}};
}

static yk_status copy_rectangle(cl_command_queue queue, const yk_driver_box *box, cl_event *done)
{
    const yk_driver_place *to = &box->to, *from = &box->from;
    const size_t size[] = {box->width * box->unit, box->height, box->depth};
    triple target = linear_origin_of(to), source = linear_origin_of(from);
    if (!to->memory)
        return YK_CL_IMAGE(EnqueueReadBufferRect, queue, from->memory->handle, CL_FALSE, source.at,
                           target.at, size, from->pitch.row, from->pitch.slice, to->pitch.row,
                           to->pitch.slice, to->host, 0, NULL, done);
    if (!from->memory)
        return YK_CL_IMAGE(EnqueueWriteBufferRect, queue, to->memory->handle, CL_FALSE, target.at,
                           source.at, size, to->pitch.row, to->pitch.slice, from->pitch.row,
                           from->pitch.slice, from->host, 0, NULL, done);
    return YK_CL_IMAGE(EnqueueCopyBufferRect, queue, from->memory->handle, to->memory->handle,
                       source.at, target.at, size, from->pitch.row, from->pitch.slice,
                       to->pitch.row, to->pitch.slice, 0, NULL, done);
}

static bool overshoots(const yk_driver_place *place, size_t depth)
{
    size_t bytes = SIZE_MAX;
    if (place->memory)
        yk_cl.GetMemObjectInfo(place->memory->handle, CL_MEM_SIZE, sizeof bytes, &bytes, NULL);
    return (bytes - place->offset) / depth < place->pitch.slice;
}

/* Copies the first rows of the box's first slice, and takes them off it. */
static yk_status copy_rows(cl_command_queue queue, yk_driver_box *box, size_t rows, cl_event *done)
{
    yk_driver_box part = *box;
    part.height = rows;
    part.depth = 1;
    part.to.pitch.slice = rows * part.to.pitch.row;
    part.from.pitch.slice = rows * part.from.pitch.row;
    box->to.offset += part.to.pitch.slice;
    box->from.offset += part.from.pitch.slice;
    return rows ? copy_rectangle(queue, &part, done) : YK_OK;
}

/* NVIDIA's driver wants room in the buffer for the gap behind the last row, and behind the last
 * slice. Where there is none, those go by themselves, with no gap. */
static yk_status copy_linear(cl_command_queue queue, const yk_driver_box *box, cl_event *done)
{
    if (!overshoots(&box->to, box->depth) && !overshoots(&box->from, box->depth))
        return copy_rectangle(queue, box, done);
    yk_driver_box rest = *box;
    if (--rest.depth > 0)
        YK_TRY(copy_rectangle(queue, &rest, NULL));
    rest.to.offset += rest.depth * rest.to.pitch.slice;
    rest.from.offset += rest.depth * rest.from.pitch.slice;
    YK_TRY(copy_rows(queue, &rest, box->height - 1, NULL));
    rest.to.pitch.row = rest.from.pitch.row = box->width * box->unit;
    return copy_rows(queue, &rest, 1, done);
}

static yk_status copy_images(cl_command_queue queue, const yk_driver_box *box, cl_event *done)
{
    /* No region names several layers of a 1D array and several slices of another kind. */
    bool is_mixed = (box->to.kind == YK_IMAGE_1D_ARRAY) != (box->from.kind == YK_IMAGE_1D_ARRAY);
    size_t step = is_mixed ? 1 : box->depth;
    triple size = in_image(&box->to, box->width, box->height, step);
    yk_driver_place to = box->to, from = box->from;
    for (size_t left = box->depth; left > 0; left -= step, to.origin.z++, from.origin.z++) {
        triple target = origin_of(&to), source = origin_of(&from);
        YK_TRY(YK_CL_IMAGE(EnqueueCopyImage, queue, from.image, to.image, source.at, target.at,
                           size.at, 0, NULL, left == step ? done : NULL));
    }
    return YK_OK;
}

static yk_status copy_image_and_linear(cl_command_queue queue, const yk_driver_box *box,
                                       cl_event *done)
{
    bool is_read = box->from.image;
    const yk_driver_place *image = is_read ? &box->from : &box->to;
    const yk_driver_place *linear = is_read ? &box->to : &box->from;
    triple origin = origin_of(image), size = in_image(image, box->width, box->height, box->depth);
    if (linear->memory && is_read)
        return YK_CL_IMAGE(EnqueueCopyImageToBuffer, queue, image->image, linear->memory->handle,
                           origin.at, size.at, linear->offset, 0, NULL, done);
    if (linear->memory)
        return YK_CL_IMAGE(EnqueueCopyBufferToImage, queue, linear->memory->handle, image->image,
                           linear->offset, origin.at, size.at, 0, NULL, done);

    /* Drivers differ on which of the two pitches parts the layers of a 1D array. */
    size_t row = image->kind == YK_IMAGE_1D_ARRAY ? linear->pitch.slice : linear->pitch.row;
    size_t slice = yk_image_has_depth(image->kind) ? linear->pitch.slice : 0;
    if (is_read)
        return YK_CL_IMAGE(EnqueueReadImage, queue, image->image, CL_FALSE, origin.at, size.at, row,
                           slice, linear->host, 0, NULL, done);
    return YK_CL_IMAGE(EnqueueWriteImage, queue, image->image, CL_FALSE, origin.at, size.at, row,
                       slice, linear->host, 0, NULL, done);
}

/* `rows` is a 2D image of the box's width, with a row for each layer. */
static yk_status copy_through_rows(cl_command_queue queue, const yk_driver_box *box, cl_mem rows,
                                   cl_event *done)
{
    bool is_read = box->from.image;
    yk_driver_box all = *box, one = *box;
    yk_driver_place *row = is_read ? &one.to : &one.from, *layer = is_read ? &one.from : &one.to;
    *row = *(is_read ? &all.from : &all.to) = (yk_driver_place){.image = rows, .kind = YK_IMAGE_2D};
    all.height = box->depth;
    all.depth = one.depth = 1;
    if (!is_read)
        YK_TRY(copy_image_and_linear(queue, &all, NULL));
    for (; row->origin.y < box->depth; row->origin.y++, layer->origin.z++)
        YK_TRY(copy_images(queue, &one, !is_read && row->origin.y + 1 == box->depth ? done : NULL));
    return is_read ? copy_image_and_linear(queue, &all, done) : YK_OK;
}

/* NVIDIA's driver refuses to copy from a buffer to layers of a 1D array, but copies them to and
 * from another image. */
static yk_status copy_layers_and_buffer(const yk_driver_context *context, cl_command_queue queue,
                                        const yk_driver_box *box, cl_event *done)
{
    cl_image_format format;
    YK_TRY(YK_CL_IMAGE(GetImageInfo, box->to.image ? box->to.image : box->from.image,
                       CL_IMAGE_FORMAT, sizeof format, &format, NULL));
    cl_image_desc description = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = box->width, .image_height = box->depth};
    cl_int code;
    cl_mem rows = yk_cl_image.CreateImage(context->native, CL_MEM_READ_WRITE, &format, &description,
                                          NULL, &code);
    YK_TRY(yk_opencl_check("clCreateImage", code));
    yk_status status = copy_through_rows(queue, box, rows, done);
    yk_cl.ReleaseMemObject(rows);
    return status;
}

static yk_status enqueue(yk_driver_context *context, void *queue, const yk_driver_box *box,
                         void **done)
{
    if (box->to.image && box->from.image)
        return copy_images(queue, box, (cl_event *)done);
    if (!box->to.image && !box->from.image)
        return copy_linear(queue, box, (cl_event *)done);
    bool has_layers = box->to.kind == YK_IMAGE_1D_ARRAY || box->from.kind == YK_IMAGE_1D_ARRAY;
    if (has_layers && (box->to.memory || box->from.memory) &&
        yk_opencl_driver_is_nvidias(context->device))
        return copy_layers_and_buffer(context, queue, box, (cl_event *)done);
    return copy_image_and_linear(queue, box, (cl_event *)done);
}

yk_status yk_opencl_copy_box(yk_driver_context *context, void *queue, const yk_driver_box *box,
                             void **done)
{
    YK_TRY(enqueue(context, queue, box, done));
    /* A failure here shows in the event, and in the next wait. */
    if (box->to.host && yk_opencl_blocks_on_reads(context))
        yk_cl.Finish(queue);
    return YK_OK;
}
